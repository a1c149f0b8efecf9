package dev.sagitta.compute.internal.text;

import dev.sagitta.compute.internal.text.scan.CharacterSet;
import dev.sagitta.compute.internal.text.search.Classes;
import java.util.function.IntPredicate;

/// Properties of characters, as Arrow C++ defines them on top of Unicode's.
final class Unicode {
    static final IntPredicate SPACE = Classes.categories("Zs")
            .or(character -> switch (Character.getDirectionality(character)) {
                case Character.DIRECTIONALITY_WHITESPACE,
                        Character.DIRECTIONALITY_SEGMENT_SEPARATOR,
                        Character.DIRECTIONALITY_PARAGRAPH_SEPARATOR -> true;
                default -> false;
            });
    static final CharacterSet SPACES = new CharacterSet(SPACE);

    private static final IntPredicate TITLE_LETTER = Classes.categories("Lt");

    static final IntPredicate UPPER = Classes.categories("Lu")
            .or(character -> toLower(character) != character && toUpper(character) == character)
            .and(TITLE_LETTER.negate());
    static final IntPredicate LOWER = Classes.categories("Ll")
            .or(character -> toUpper(character) != character && toLower(character) == character);
    static final CharacterSet CASED = new CharacterSet(UPPER.or(LOWER).or(TITLE_LETTER));

    private Unicode() {}

    /// One character for one, so the sharp s becomes the capital sharp s.
    static int toUpper(int character) {
        return character == 'ß' ? 'ẞ' : Character.toUpperCase(character);
    }

    static int toLower(int character) {
        return Character.toLowerCase(character);
    }

    static int swapCase(int character) {
        return LOWER.test(character) ? toUpper(character) : UPPER.test(character) ? toLower(character) : character;
    }
}
