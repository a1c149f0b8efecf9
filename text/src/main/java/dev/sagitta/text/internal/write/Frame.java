package dev.sagitta.text.internal.write;

/// What a token is changed to.
///
/// @param cut how many bytes are left off its end, at most
record Frame(String before, int cut, String after) {
    static final Frame NONE = new Frame("", 0, "");
    static final Frame QUOTES = new Frame("\"", 0, "\"");

    static Frame instead(String text) {
        return new Frame(text, Integer.MAX_VALUE, "");
    }
}
