package dev.sagitta.compute.internal.text.search;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Reads the parts of a regular expression that stand for one character.
final class ClassParser {
    private static final Pattern PERL = Pattern.compile("\\\\([dDsSwW])");
    private static final Pattern UNICODE = Pattern.compile("\\\\([pP])(?:\\{(\\^?)([^}]*+)}|(.))");
    private static final Pattern POSIX = Pattern.compile("\\[:(\\^?)(\\w*+):]");
    private static final Pattern OCTAL = Pattern.compile("0[0-7]{0,2}|[1-7][0-7]{1,2}");
    private static final Pattern HEX = Pattern.compile("x(?:(\\p{XDigit}{2})|\\{0*(\\p{XDigit}{1,6})})");
    private static final String CONTROL_NAMES = "afnrtv";
    private static final String CONTROLS = "\7\f\n\r\t\13";

    private final Cursor in;
    private final Encoding encoding;
    private final boolean ignoreCase;
    private boolean beyondAscii;

    ClassParser(Cursor in, Encoding encoding, boolean ignoreCase) {
        this.in = in;
        this.encoding = encoding;
        this.ignoreCase = ignoreCase;
    }

    Node parse() {
        IntPredicate members = in.sees("[") ? bracketed() : escapedClass();
        return members != null ? new Node.OneOf(members, beyondAscii) : encoding.literal(character(), ignoreCase);
    }

    private IntPredicate bracketed() {
        int from = in.position();
        in.next();
        boolean negated = in.take("^");
        beyondAscii = negated;
        List<IntPredicate> parts = new ArrayList<>();
        do {
            if (in.peek() == Cursor.END) {
                throw in.fault("a [ without its ]", from);
            }
            IntPredicate named = in.sees("[:") ? posixClass() : escapedClass();
            parts.add(named != null ? named : range());
        } while (!in.take("]"));
        return character -> {
            for (IntPredicate part : parts) {
                if (part.test(character)) {
                    return !negated;
                }
            }
            return negated;
        };
    }

    private IntPredicate range() {
        int from = in.position();
        int first = character();
        int last = !in.sees("-]") && in.take("-") ? character() : first;
        if (last < first) {
            throw in.fault("a bad range", from);
        }
        beyondAscii |= last >= 0x80;
        return finished(character -> character >= first && character <= last, false, from);
    }

    private @Nullable IntPredicate posixClass() {
        int from = in.position();
        MatchResult named = in.take(POSIX);
        return named == null
                ? null
                : finished(Classes.posix(named.group(2)), !named.group(1).isEmpty(), from);
    }

    private @Nullable IntPredicate escapedClass() {
        if (!in.sees("\\")) {
            return null;
        }
        int from = in.position();
        MatchResult perl = in.take(PERL);
        if (perl != null) {
            char letter = perl.group(1).charAt(0);
            return finished(Classes.perl(letter), Character.isUpperCase(letter), from);
        }
        MatchResult unicode = in.take(UNICODE);
        if (unicode == null) {
            return null;
        }
        beyondAscii = true;
        String name = unicode.group(3) != null ? unicode.group(3) : unicode.group(4);
        return finished(Classes.unicode(name), unicode.group(1).equals("P") != "^".equals(unicode.group(2)), from);
    }

    /// Cases are added first, so that a negated class has no case of what it leaves out.
    private IntPredicate finished(@Nullable IntPredicate members, boolean negated, int from) {
        if (members == null) {
            throw in.fault("an unknown class", from);
        }
        beyondAscii |= negated || ignoreCase;
        IntPredicate all = ignoreCase ? encoding.inAnyCase(members) : members;
        return negated ? all.negate() : all;
    }

    private int character() {
        int from = in.position();
        if (!in.take("\\")) {
            return in.next();
        }
        int character = escaped();
        if (character < 0 || character > (encoding == Encoding.UTF8 ? Character.MAX_CODE_POINT : 0xFF)) {
            throw in.fault("an escape that RE2's syntax lacks, such as a backreference,", from);
        }
        return character;
    }

    /// The character that follows a backslash stands for, or -1.
    private int escaped() {
        MatchResult octal = in.take(OCTAL);
        if (octal != null) {
            return Integer.parseInt(octal.group(), 8);
        }
        MatchResult hex = in.take(HEX);
        if (hex != null) {
            return Integer.parseInt(hex.group(hex.group(1) != null ? 1 : 2), 16);
        }
        int letter = in.next();
        if (CONTROL_NAMES.indexOf(letter) >= 0) {
            return CONTROLS.charAt(CONTROL_NAMES.indexOf(letter));
        }
        return letter >= 0x80 || Character.isLetterOrDigit(letter) ? -1 : letter;
    }
}
