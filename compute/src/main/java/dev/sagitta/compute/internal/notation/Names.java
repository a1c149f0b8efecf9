package dev.sagitta.compute.internal.notation;

import dev.sagitta.core.ArgumentException;
import java.time.DayOfWeek;
import java.time.Month;
import java.time.format.TextStyle;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/// The names of months and weekdays in one language, as UTF-8: those in full, and then the short ones.
public final class Names {
    public static final Names ENGLISH = new Names(Locale.US);

    public final byte[][] months;
    final byte[][] weekdays;

    private Names(Locale locale) {
        months = both(Month.values(), (month, style) -> month.getDisplayName(style, locale));
        weekdays = both(DayOfWeek.values(), (day, style) -> day.getDisplayName(style, locale));
    }

    /// For `C`, `POSIX`, or a name such as `fr`, `de-CH` or `pt_BR.UTF-8`.
    static Names of(String name) {
        String tag = name.replaceFirst("[.@].*", "").replace('_', '-');
        if (tag.equals("C") || tag.equals("POSIX")) {
            return ENGLISH;
        }
        Locale locale = Locale.forLanguageTag(tag);
        if (!List.of(Locale.getISOLanguages()).contains(locale.getLanguage())) {
            throw new ArgumentException("there is no locale \"" + name + '"').at("option locale");
        }
        return new Names(locale);
    }

    private static <T> byte[][] both(T[] values, BiFunction<T, TextStyle, String> name) {
        return Stream.of(TextStyle.FULL, TextStyle.SHORT)
                .flatMap(style -> Stream.of(values).map(value -> Ascii.bytes(name.apply(value, style))))
                .toArray(byte[][]::new);
    }
}
