package dev.sagitta.compute.internal.text.search;

import dev.sagitta.compute.internal.text.scan.Characters;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.type.DataType;
import dev.sagitta.type.StringType;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;

/// What a pattern takes for one character: in strings a code point, and in binaries a byte.
public enum Encoding {
    UTF8,
    BYTES;

    public static Encoding of(DataType type) {
        return type instanceof StringType ? UTF8 : BYTES;
    }

    /// Where the character that starts at `at` ends.
    public long next(Buffer bytes, long at, long end) {
        return this == BYTES ? at + 1 : Math.min(end, at + Characters.size(bytes.getByte(at)));
    }

    /// Where the character that ends at `at` starts.
    public long previous(Buffer bytes, long start, long at) {
        return this == BYTES ? at - 1 : Characters.previous(bytes, start, at);
    }

    int characterAt(Buffer bytes, long at) {
        return this == BYTES ? bytes.getByte(at) & 0xFF : Characters.codePointAt(bytes, at);
    }

    Charset charset() {
        return this == BYTES ? StandardCharsets.ISO_8859_1 : StandardCharsets.UTF_8;
    }

    /// The character in each of its cases. Of bytes, only ASCII letters have more than one.
    List<Integer> cases(int character) {
        if (character < 0x80 && !Character.isLetter(character)) {
            return List.of(character);
        }
        if (character < 0x80 && (this == BYTES || !hasCaseOutsideAscii(character))) {
            return List.of(Character.toLowerCase(character), Character.toUpperCase(character));
        }
        return this == BYTES ? List.of(character) : Cases.ALL.getOrDefault(Cases.folded(character), List.of(character));
    }

    /// The Kelvin sign is a k, and the long s an s.
    static boolean hasCaseOutsideAscii(int ascii) {
        return "kKsS".indexOf(ascii) >= 0;
    }

    Node.Literal literal(int character, boolean ignoreCase) {
        return new Node.Literal(character, ignoreCase && cases(character).size() > 1);
    }

    /// The characters of which some case is among the members.
    IntPredicate inAnyCase(IntPredicate members) {
        return character -> {
            for (int other : cases(character)) {
                if (members.test(other)) {
                    return true;
                }
            }
            return false;
        };
    }

    /// Unicode's simple case folding, worked out when it is first needed.
    private static final class Cases {
        // The first two planes hold every character that has a case.
        private static final int LIMIT = 0x20000;

        static final Map<Integer, List<Integer>> ALL = all();

        static int folded(int character) {
            // The dotted and dotless I of Turkish fold to no other letter.
            return character == 'İ' || character == 'ı'
                    ? character
                    : Character.toLowerCase(Character.toUpperCase(character));
        }

        private static Map<Integer, List<Integer>> all() {
            Map<Integer, List<Integer>> all = new HashMap<>();
            for (int character = 0; character < LIMIT; character++) {
                if (folded(character) != character) {
                    all.computeIfAbsent(folded(character), key -> new ArrayList<>(List.of(key)))
                            .add(character);
                }
            }
            return all;
        }
    }
}
