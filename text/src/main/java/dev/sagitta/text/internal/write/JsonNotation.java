package dev.sagitta.text.internal.write;

import dev.sagitta.compute.internal.text.scan.ByteSet;
import dev.sagitta.compute.internal.text.scan.Marks;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.CanonicalExtension;
import dev.sagitta.type.DataType;
import dev.sagitta.type.ExtensionType;
import dev.sagitta.type.FloatType;
import java.util.HexFormat;
import java.util.List;

/// Values in JSON.
enum JsonNotation implements Notation {
    VALUES,
    /// The keys of maps, which are always strings.
    KEYS;

    private static final ByteSet ESCAPED = ByteSet.of(JsonNotation::needsEscape, false);
    private static final ByteSet NOT_FINITE = ByteSet.of(letter -> letter == 'N' || letter == 'n', false);
    private static final long[] ESCAPES = Weave.escapes(JsonNotation::escape);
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
    public Tokens finish(Kind kind, Tokens texts, ArrayData values, Scope scope) {
        if (this == VALUES && kind == Kind.TEXT && isJson(values.type())) {
            return finish(Kind.NESTED, Documents.of(texts, values.valid(), scope), values, scope);
        }
        boolean isString = this == KEYS || kind == Kind.TEXT || kind == Kind.TIME;
        Tokens tokens = texts;
        if (isString && (kind == Kind.TEXT || kind == Kind.NESTED)) {
            tokens = Weave.escaped(texts, texts.marks(ESCAPED, scope), ESCAPES, scope);
        } else if (!isString && values.type() instanceof FloatType) {
            tokens = quotedUnlessFinite(texts, scope);
        }
        if (values.nullCount() == 0) {
            return isString ? tokens.inQuotes() : tokens;
        }
        Frame ofNull = this == KEYS ? Frame.instead("\"null\"") : NULL;
        return Weave.framed(tokens, values.valid(), isString ? Frame.QUOTES : Frame.NONE, ofNull, scope);
    }

    private static boolean isJson(DataType type) {
        return type instanceof ExtensionType extension && extension.name().equals(CanonicalExtension.JSON);
    }

    /// JSON has no number for `NaN` and `Infinity`, the only floats with an N in them.
    private static Tokens quotedUnlessFinite(Tokens texts, Scope scope) {
        Marks letters = texts.marks(NOT_FINITE, scope);
        if (letters.any(0, texts.size()) == 0) {
            return texts;
        }
        Buffer choices = scope.allocate(texts.count());
        for (int row = 0; row < texts.count(); row++) {
            choices.setByte(row, (byte) letters.any(texts.start(row), texts.start(row + 1)));
        }
        return Weave.framed(texts, choices, List.of(Frame.NONE, Frame.QUOTES), scope);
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
