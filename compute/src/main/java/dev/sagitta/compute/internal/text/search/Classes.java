package dev.sagitta.compute.internal.text.search;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/// The classes of characters that RE2's syntax has names for. An unknown name gives null.
public final class Classes {
    static final IntPredicate WORD = ranges("09AZ__az");

    // In the order of the numbers that Character.getType gives. Unassigned characters are in no class.
    private static final List<String> CATEGORIES = List.of(
            "-- Lu Ll Lt Lm Lo Mn Me Mc Nd Nl No Zs Zl Zp Cc Cf -- Co Cs Pd Ps Pe Pc Po Sm Sc Sk So Pi Pf".split(" "));

    private Classes() {}

    /// The characters in any of these general categories, such as `L` or `Nd`.
    public static IntPredicate categories(String... names) {
        int types = Arrays.stream(names).mapToInt(Classes::types).reduce(0, (some, more) -> some | more);
        return character -> (types >> Character.getType(character) & 1) != 0;
    }

    /// `\d`, `\s` or `\w`.
    static @Nullable IntPredicate perl(int letter) {
        return switch (letter) {
            case 'd', 'D' -> ranges("09");
            case 's', 'S' -> ranges("\t\n\f\r  ");
            case 'w', 'W' -> WORD;
            default -> null;
        };
    }

    /// `[:name:]`.
    static @Nullable IntPredicate posix(String name) {
        return switch (name) {
            case "alnum" -> ranges("09AZaz");
            case "alpha" -> ranges("AZaz");
            case "ascii" -> ranges("\0\177");
            case "blank" -> ranges("\t\t  ");
            case "cntrl" -> ranges("\0\37\177\177");
            case "digit" -> ranges("09");
            case "graph" -> ranges("!~");
            case "lower" -> ranges("az");
            case "print" -> ranges(" ~");
            case "punct" -> ranges("!/:@[`{~");
            case "space" -> ranges("\t\r  ");
            case "upper" -> ranges("AZ");
            case "word" -> WORD;
            case "xdigit" -> ranges("09AFaf");
            default -> null;
        };
    }

    /// `\p{name}`: a general category or a script.
    static @Nullable IntPredicate unicode(String name) {
        if (name.equals("Any")) {
            return _ -> true;
        }
        if (!name.isEmpty() && name.charAt(0) != '-' && types(name) != 0) {
            return categories(name);
        }
        try {
            Character.UnicodeScript script = Character.UnicodeScript.forName(name);
            return character -> Character.UnicodeScript.of(character) == script;
        } catch (IllegalArgumentException _) {
            return null;
        }
    }

    private static int types(String name) {
        int types = 0;
        for (int type = 0; type < CATEGORIES.size(); type++) {
            types |= CATEGORIES.get(type).startsWith(name) ? 1 << type : 0;
        }
        return types;
    }

    /// `bounds` has the first and the last character of each range.
    private static IntPredicate ranges(String bounds) {
        return character -> {
            for (int i = 0; i < bounds.length(); i += 2) {
                if (character >= bounds.charAt(i) && character <= bounds.charAt(i + 1)) {
                    return true;
                }
            }
            return false;
        };
    }
}
