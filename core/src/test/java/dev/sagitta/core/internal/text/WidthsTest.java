package dev.sagitta.core.internal.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WidthsTest {
    @ParameterizedTest
    @CsvSource({
        "abc, 3",
        "Zürich, 6",
        "北京, 4",
        "한글, 4",
        "\u1112\u1161\u11ab, 2",
        "ｶﾅ, 2",
        "Ａ！, 4",
        "e\u0301a, 2",
        "𠀀, 2",
        "🙂, 2",
        "👍🏽, 2",
        "👨\u200d👩\u200d👧\u200d👦, 2",
        "🇯🇵🇫🇷, 4",
        "❤, 1",
        "❤\ufe0f, 2",
        "1\ufe0f\u20e3, 2",
        "Ωж, 2"
    })
    void countsTheColumnsThatATerminalDraws(String text, int width) {
        assertThat(Widths.of(text)).isEqualTo(width);
    }

    @Test
    void cutsBetweenSymbols() {
        assertThat(Widths.cut("北京北京", 8)).isEqualTo("北京北京");
        assertThat(Widths.cut("北京北京北", 8)).isEqualTo("北京...");
        assertThat(Widths.cut("👍🏽👍🏽👍🏽", 5)).isEqualTo("👍🏽...");
    }
}
