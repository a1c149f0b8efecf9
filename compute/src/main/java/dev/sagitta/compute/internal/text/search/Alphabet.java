package dev.sagitta.compute.internal.text.search;

import dev.sagitta.compute.internal.text.scan.Characters;
import dev.sagitta.compute.internal.text.scan.CodePointTable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Gives characters that a program cannot tell apart one column of an [Automaton]'s table, as they are met.
final class Alphabet {
    /// The column of each byte that is a character, or else 0.
    final int[] byByte = new int[256];

    /// The same for the characters of two bytes, by code point. It is empty until one is met.
    int[] byPair = {};

    private final Program program;
    private final int firstColumn;
    private final Map<BitSet, Integer> columns = new HashMap<>();
    private final List<BitSet> members = new ArrayList<>();
    private final List<Side> sides = new ArrayList<>();
    private final CodePointTable byCodePoint = new CodePointTable(this::classify);

    Alphabet(Program program, int firstColumn) {
        this.program = program;
        this.firstColumn = firstColumn;
    }

    int column(int character) {
        if (character >= 0x80 && program.encoding == Encoding.UTF8) {
            int column = byCodePoint.get(character);
            if (character < Characters.PAIRS) {
                byPair = byPair.length == 0 ? new int[Characters.PAIRS] : byPair;
                byPair[character] = column;
            }
            return column;
        }
        if (byByte[character] == 0) {
            byByte[character] = classify(character);
        }
        return byByte[character];
    }

    boolean isIn(int column, int set) {
        return members.get(column - firstColumn).get(set);
    }

    Side side(int column) {
        return sides.get(column - firstColumn);
    }

    private int classify(int character) {
        Side side = program.hasAnchors ? Side.of(character) : Side.OTHER;
        BitSet sets = new BitSet();
        for (int set = 0; set < program.sets.length; set++) {
            sets.set(set, program.sets[set].definition().test(character));
        }
        sets.set(program.sets.length, side == Side.WORD);
        sets.set(program.sets.length + 1, side == Side.NEWLINE);
        return columns.computeIfAbsent(sets, _ -> {
            members.add(sets);
            sides.add(side);
            return firstColumn + sides.size() - 1;
        });
    }
}
