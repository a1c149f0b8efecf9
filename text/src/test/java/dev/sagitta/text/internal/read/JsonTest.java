package dev.sagitta.text.internal.read;

import static dev.sagitta.text.internal.read.Reading.JSON;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sagitta.text.TextReadOptions;
import dev.sagitta.type.Field;
import dev.sagitta.type.Types;
import java.nio.charset.StandardCharsets;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

class JsonTest {
    private static Reading read(String text) {
        return read(text, JSON);
    }

    private static Reading read(String text, TextReadOptions options) {
        return Reading.of(text.replace('\'', '"'), options);
    }

    private static String column(String... values) {
        return read(Stream.of(values).map(value -> "{'x':" + value + "}\n").collect(Collectors.joining()))
                .describe(0);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[{'a':1,'b':[{'a':2},{'a':3}]},{'a':4,'b':[]}]",
                "\ufeff [\r\n {\r\n  'a': 1,\r\n  'b': [ {'a': 2} , {'a': 3} ]\r\n },\r\n {'b': [], 'a': 4}\r\n]\r\n",
                "{\n 'a': 1,\n 'b': [\n{'a':2},\n{'a':3}]\n}\n\n \n{'\\u0061':4,'b':[]}",
                "{'a':1,'b':[{'a':2},{'a':3}]}{'a':4,'b':[]}\r"
            })
    void linesAndArraysAreAlike(String text) {
        assertThat(read(text, TextReadOptions.defaults()).columns().toString())
                .isEqualTo("[[1, 4], [[{a=2}, {a=3}], []]]");
    }

    @Test
    void lateKeysAndValuesWiden() {
        Reading read = read("{'a':1}\n{'a':2,'s':{'x':null}}\n{'s':{'y':[1.5]},'a':1.5}\n{}\n");
        assertThat(read.describe(0)).isEqualTo("float64 [1.0, 2.0, 1.5, null]");
        assertThat(read.columns().get(1).toString()).isEqualTo("[null, {x=null, y=null}, {x=null, y=[1.5]}, null]");
        assertThat(column("[null,1]", "null", "[]")).endsWith("[[null, 1], null, []]");
        assertThat(column("[[]]", "[[18446744073709551615]]")).contains("decimal128(38, 0)", "18446744073709551615");
    }

    @Test
    void stringsAreNotNumbers() {
        assertThat(column("'1'", "'2'")).isEqualTo("string [1, 2]");
        assertThat(column("'true'")).isEqualTo("string [true]");
        assertThat(column("'2024\\/01\\/31'")).isEqualTo("date32 [2024-01-31]");
        assertThat(column("1.5", "'NaN'", "-Infinity", "'NA'")).isEqualTo("float64 [1.5, NaN, -Infinity, null]");
        assertThat(column("'\\u00e9\\ud83d\\ude00\\u4e2d\\n\\\\\\''", "''"))
                .isEqualTo("string [\u00e9\ud83d\ude00\u4e2d\n\\\", ]");
    }

    @Test
    void valuesOfSeveralShapesAreKeptAndNamed() {
        assertThat(column("1", "'a'", "true")).isEqualTo("string [1, a, true]");
        assertThat(read("{'x':1}\n{'x':'a'}").said()).contains("\"x\"", "mixes");
        assertThat(column("'a\\n'", "[1, 2]", "{'b':1}")).contains("json", "[\"a\\n\", [1, 2], {\"b\":1}]");
        String keyed = IntStream.range(0, 1100)
                .mapToObj(key -> "{\"x\":{\"k" + key + "\":1}}\n")
                .collect(Collectors.joining());
        for (int blockBytes : new int[] {0, 500}) {
            Reading read = Reading.once(keyed.getBytes(StandardCharsets.UTF_8), JSON, blockBytes, false);
            assertThat(read.columns().getFirst().getLast()).isEqualTo("{\"k1099\":1}");
            assertThat(read.said()).contains("map");
        }
    }

    @Test
    void givenTypes() {
        TextReadOptions options = JSON.withType("m", Types.map(Types.int32(), Types.float32()))
                .withType("d", Types.decimal(38, 6))
                .withType("v", Types.fixedSizeList(Types.int8(), 2))
                .withType("absent", Types.int8());
        assertThat(read("{'m':{'1':2,'3':4},'d':-1e3,'v':[1,2]}\n{'m':{},'d':'5'}\n", options)
                        .columns()
                        .toString())
                .isEqualTo("[[{1=2.0, 3=4.0}, {}], [-1000.000000, 5.000000], [[1, 2], null], [null, null]]");
        TextReadOptions struct = JSON.withType("s", Types.struct(Field.of("a", Types.int8())));
        assertThat(read("{'s':{}}\n{'s':{'b':1}}", struct).error()).contains("line 2", "\"s.b\"", "no such field");
        assertThat(read("{'s':{}}\n{'s':[1]}", struct).error()).contains("line 2", "\"s\"", "[1]");
        assertThat(read("{'a':1,'b':{'c':2}}", JSON.withColumns("b")).names()).containsExactly("b");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        {'a':1,'a':2}        | column 8: the key "a" comes twice
        {'b':{'c':null,'c':1}} | comes twice
        {'a':1,}             | column 8: no comma
        {'a':1 'b':2}        | column 8: a comma or }
        {a:1}                | column 2: a key
        {'a':01}             | column 6: a number cannot start
        {'a':1.}             | column 8: a digit
        {'a':tru}            | column 6: a value
        {'a':'x}             | not closed
        {'a':'\\x'}          | escape
        {'a':'\\ud83d'}      | half of a character
        {'a':[1,2            | ends inside
        7                    | must be an object
        """)
    void brokenJsonIsAnErrorWithItsPlace(String broken, String cause) {
        assertThat(read("{'a':0}\r\n" + broken).error()).startsWith("line 2").contains(cause);
        Reading skipping = read("{'a':0}\n" + broken + "\n{'a':3}\n", JSON.withBadRows(_ -> {}));
        assertThat(skipping.columns().toString()).isEqualTo("[[0, 3]]");
        assertThat(skipping.notices()).containsExactly("bad 2: " + broken.replace('\'', '"'));
    }

    @Test
    void anArrayMustBeWhole() {
        assertThat(read("[{'a':1},{'a':2}").error()).contains("column 17", "ends before");
        assertThat(read("[{'a':1},").error()).contains("ends before");
        assertThat(read("[{'a':1} {'a':2}]").error()).contains("a comma or ]");
        assertThat(read("[{'a':1}] {'a':2}").error()).contains("follows the end");
        assertThat(read("[]").names()).isEmpty();
    }

    @Test
    void limitsAreStated() {
        byte[] deep = ("{\"a\":" + "[".repeat(100_000)).getBytes(StandardCharsets.UTF_8);
        assertThat(Reading.once(deep, JSON, 0, false).error()).contains("500 deep");
        assertThat(column("[".repeat(100) + "]".repeat(100))).contains("json");
        String keys = IntStream.range(0, 10_001)
                .mapToObj(key -> "\"" + key + "\":1")
                .collect(Collectors.joining(",", "{", "}"));
        assertThat(Reading.once(keys.getBytes(StandardCharsets.UTF_8), JSON, 0, false)
                        .error())
                .contains("10,000");
    }

    @Test
    void damagedRecordsAreRefusedJustWhenJacksonRefusesThem() {
        Random random = new Random(2);
        String sound = "{\"a\":[1,-2.5e3,{\"b\":\"x\\n\"}],\"long key of many bytes\":{\"c\":true},\"d\":null}";
        for (int round = 0; round < 300; round++) {
            int at = 1 + random.nextInt(sound.length() - 2);
            String damaged = sound.substring(0, at)
                    + CsvTest.text(random, "{}[],:\"\\1e. ", 3)
                    + sound.substring(at + random.nextInt(2));
            boolean refused =
                    Reading.of(sound + "\n" + damaged + "\n" + sound, JSON).error() != null;
            assertThat(refused).as(damaged).isEqualTo(!isJson(damaged));
        }
    }

    private static boolean isJson(String text) {
        try (JsonParser parser = new JsonFactory().createParser(ObjectReadContext.empty(), text)) {
            parser.nextToken();
            parser.skipChildren();
            return parser.nextToken() == null;
        } catch (JacksonException _) {
            return false;
        }
    }
}
