package dev.sagitta.text.internal.read;

import static dev.sagitta.text.internal.read.Reading.CSV;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sagitta.core.ExecutionContext;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.charset.StandardCharsets;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// Long columns, which vectors read, against the JDK and against the scalar parsers.
class VectorsTest {
    private static final int ROWS = 3000;

    private final Random random = new Random(3);

    @Test
    void integersOfEveryLength() {
        for (int bits : new int[] {20, 45, 64}) {
            List<Long> values = Stream.generate(() -> random.nextLong() >> (64 - 1 - random.nextInt(bits)))
                    .limit(ROWS)
                    .toList();
            assertThat(read(values.stream().map(Object::toString).toList())
                            .columns()
                            .get(1))
                    .isEqualTo(values);
        }
    }

    @Test
    void doublesHaveTheBitsThatTheJdkGives() {
        List<Supplier<String>> spellings = List.of(
                () -> String.format(Locale.ROOT, "%." + random.nextInt(4) + "f", 100 * random.nextGaussian()),
                () -> String.format(Locale.ROOT, "%." + random.nextInt(9) + "f", 1e4 * random.nextGaussian()),
                () -> BigDecimal.valueOf(random.nextGaussian() * Math.pow(10, random.nextInt(-6, 9)))
                        .toPlainString(),
                () -> new BigDecimal(random.nextDouble())
                        .round(new MathContext(random.nextInt(15, 23)))
                        .toPlainString(),
                () -> String.format(
                        Locale.ROOT, "%." + random.nextInt(19) + "e", new BigDecimal(random.nextGaussian())),
                () -> random.nextInt(1000) + "e" + random.nextInt(-30, 30),
                () -> Double.toString(Math.scalb(random.nextDouble(), random.nextInt(-1000, 1000))));
        for (Supplier<String> spelling : spellings) {
            List<String> cells = Stream.generate(spelling).limit(ROWS).toList();
            assertThat(read(cells).columns().get(1))
                    .isEqualTo(cells.stream().map(Double::valueOf).toList());
        }
    }

    @Test
    void aDecimalCommaIsReadAlike() {
        List<String> cells = random.doubles(ROWS, -99, 99)
                .mapToObj(BigDecimal::valueOf)
                .map(BigDecimal::toPlainString)
                .toList();
        assertThat(read(cells.stream().map(cell -> cell.replace('.', ',')).toList())
                        .table())
                .isEqualTo(read(cells).table());
    }

    @Test
    void datesAndTimes() {
        List<LocalDateTime> times = Stream.generate(() -> LocalDateTime.of(0, 1, 1, 0, 0)
                        .plusSeconds(random.nextLong(315_000_000_000L))
                        .withNano(random.nextInt(1_000_000) >> random.nextInt(22)))
                .map(time -> time.withNano(time.getNano() * 1000))
                .limit(ROWS)
                .toList();
        List<String> cells = times.stream()
                .map(DateTimeFormatter.ISO_LOCAL_DATE_TIME::format)
                .toList();
        assertThat(read(cells).columns().get(1)).isEqualTo(times);
        assertThat(read(cells.stream().map(cell -> cell.replace('T', ' ') + "Z").toList())
                        .columns()
                        .get(1))
                .isEqualTo(times.stream()
                        .map(time -> time.toInstant(ZoneOffset.UTC))
                        .toList());
        assertThat(read(cells.stream().map(cell -> cell.substring(0, 10)).toList())
                        .columns()
                        .get(1))
                .isEqualTo(times.stream().map(LocalDateTime::toLocalDate).toList());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-1234",
                "123456789012",
                "-9223372036854775807",
                "10.25",
                "1.25e-10",
                "-1234567890.1234567E+100",
                "-1000.2500001",
                "0.30000000000000004",
                "2023-02-28",
                "2023-10-30 23:59:59",
                "2023-12-31T10:20:30.125Z",
                "2023-01-01 00:20:30+05:30",
                "2023-01-01 00:20:30.123456-19:00"
            })
    void oneDamagedCellGivesWhatTheScalarParsersGive(String usual) {
        for (int round = 0; round < 60; round++) {
            int at = random.nextInt(usual.length() + 1);
            List<String> cells = new ArrayList<>(Collections.nCopies(300, usual));
            cells.set(
                    100 + round,
                    usual.substring(0, at)
                            + CsvTest.text(random, "0013699-+.:/ e\u00e9", 3)
                            + usual.substring(Math.min(usual.length(), at + random.nextInt(2))));
            assertThat(read(cells))
                    .as(cells.get(100 + round))
                    .isEqualTo(ExecutionContext.current().withSimd(false).call(() -> read(cells)));
        }
    }

    private static Reading read(List<String> cells) {
        String text = cells.stream().map(cell -> "a;" + cell + "\n").collect(Collectors.joining("", "n;x\n", ""));
        return Reading.once(text.getBytes(StandardCharsets.UTF_8), CSV, 0, false);
    }
}
