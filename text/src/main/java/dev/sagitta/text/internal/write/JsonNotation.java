package dev.sagitta.text.internal.write;

import dev.sagitta.compute.internal.text.scan.ByteSet;
import dev.sagitta.compute.internal.text.scan.Marks;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.CanonicalExtension;
import dev.sagitta.type.DataType;
import dev.sagitta.type.ExtensionType;
import dev.sagitta.type.FloatType;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/// Values in JSON.
enum JsonNotation implements Notation {
    VALUES,
    /// The keys of maps, which are always strings.
    KEYS;

    private static final ByteSet NOT_FINITE = ByteSet.of(letter -> letter == 'N' || letter == 'n', false);
    private static final Escaping ESCAPING = new Escaping(JsonNotation::needsEscape, JsonNotation::escape);
    private static final Frame NULL = Frame.instead("null");

    /// With its quotes.
    static String string(String text) {
        StringBuilder out = new StringBuilder().append('"');
        for (int at = 0; at < text.length(); at++) {
            char character = text.charAt(at);
            if (needsEscape(character)) {
                out.append(escape(character));
            } else {
                out.append(character);
            }
        }
        return out.append('"').toString();
    }

    @Override
    public char beforeTime() {
        return 'T';
    }

    @Override
    public List<Strand> finish(Kind kind, List<Strand> texts, ArrayData values, Scope scope) {
        int count = (int) values.length();
        Bitmap valid = values.nullCount() == 0 ? Bitmap.ALL_SET : values.valid();
        if (this == VALUES && kind == Kind.NUMBER) {
            List<Strand> numbers = new ArrayList<>(
                    values.type() instanceof FloatType && texts.getFirst() instanceof Tokens floats
                            ? quotedUnlessFinite(floats, scope)
                            : texts);
            if (!valid.isAllSet()) {
                numbers.add(new Strand.Chosen(Frame.choices(valid, count, scope), List.of("null", "")));
            }
            return numbers;
        }
        if (this == VALUES && kind == Kind.NESTED && valid.isAllSet()) {
            return texts;
        }
        Tokens tokens = Weave.of(texts, count, scope);
        if (this == KEYS) {
            return Frame.QUOTES.around(ESCAPING.apply(tokens, scope), valid, Frame.instead("\"null\""), scope);
        }
        if (kind == Kind.NESTED || isJson(values.type())) {
            return Frame.NONE.around(
                    kind == Kind.NESTED ? tokens : Documents.of(tokens, valid, scope), valid, NULL, scope);
        }
        return Frame.QUOTES.around(kind == Kind.TEXT ? ESCAPING.apply(tokens, scope) : tokens, valid, NULL, scope);
    }

    private static boolean isJson(DataType type) {
        return type instanceof ExtensionType extension && extension.name().equals(CanonicalExtension.JSON);
    }

    /// JSON has no number for `NaN` and `Infinity`, the only floats with an N in them.
    private static List<Strand> quotedUnlessFinite(Tokens texts, Scope scope) {
        Marks letters = texts.marks(NOT_FINITE, scope);
        if (letters.any(0, texts.size()) == 0) {
            return List.of(texts);
        }
        Buffer choices = scope.allocate(texts.count());
        for (int row = 0; row < texts.count(); row++) {
            choices.setByte(row, (byte) letters.any(texts.start(row), texts.start(row + 1)));
        }
        return Frame.around(texts, choices, List.of(Frame.NONE, Frame.QUOTES));
    }

    private static boolean needsEscape(int character) {
        return character < ' ' || character == '"' || character == '\\';
    }

    private static String escape(int ascii) {
        int known = "\"\\\b\f\n\r\t".indexOf(ascii);
        return known >= 0
                ? "\\" + "\"\\bfnrt".charAt(known)
                : "\\u00" + HexFormat.of().toHexDigits((byte) ascii);
    }
}
