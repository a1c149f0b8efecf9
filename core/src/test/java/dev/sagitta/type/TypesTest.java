package dev.sagitta.type;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sagitta.core.TypeException;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class TypesTest {
    @Test
    void matchingIgnoresOnlyWhatWritersDisagreeOn() {
        DataType list = Types.list(Types.int8());
        assertThat(list.matches(new ListType(
                        Field.of("element", Types.int8()).withMetadata(Metadata.of("k", "v")), ListType.Kind.LIST)))
                .isTrue();
        assertThat(list.matches(new ListType(Field.notNull("item", Types.int8()), ListType.Kind.LIST)))
                .isFalse();
        assertThat(list.matches(Types.largeList(Types.int8()))).isFalse();
        assertThat(Types.struct(Field.of("a", list)).matches(Types.struct(Field.of("b", list))))
                .isFalse();
        assertThat(new ExtensionType("x", list, "{}").matches(new ExtensionType("x", list, "{ }")))
                .isFalse();
        assertThat(Types.json().matches(new ExtensionType("arrow.json", Types.string(), "{}")))
                .isTrue();
        MapType map = new MapType(
                Field.of("key_value", Types.struct(Field.of("k", Types.string()), Field.of("v", list))), false);
        assertThat(map.matches(Types.map(Types.string(), list))).isTrue();
    }

    static Stream<Supplier<DataType>> malformed() {
        Field field = Field.of("a", Types.int8());
        return Stream.of(
                () -> new IntType(24, true),
                () -> Types.decimal32(10, 0),
                () -> Types.decimal(77, 0),
                () -> Types.decimal(1, Integer.MIN_VALUE),
                () -> Types.fixedSizeBinary(-1),
                () -> new MapType(field, false),
                () -> Types.runEndEncoded(Types.uint32(), Types.bool()),
                () -> new UnionType(UnionType.Mode.DENSE, List.of(field, field), List.of(1, 1)),
                () -> new UnionType(UnionType.Mode.DENSE, List.of(field), List.of(128)),
                () -> new ExtensionType("x", Types.uuid(), ""),
                () -> Types.fixedShapeTensor(Types.int8(), -1),
                () -> Types.variableShapeTensor(Types.int8(), -1));
    }

    @ParameterizedTest
    @MethodSource("malformed")
    void aMalformedTypeCannotBeMade(Supplier<DataType> type) {
        assertThatThrownBy(type::get).isInstanceOf(TypeException.class);
    }

    @Test
    void metadataKeepsOrderAndRepeatedKeys() {
        Metadata metadata = Metadata.of("b", "1", "a", "2", "b", "3");
        assertThat(metadata).hasToString("{b=1, a=2, b=3}");
        assertThat(metadata.get("b")).hasValue("1");
        assertThat(metadata.with("b", "4")).hasToString("{a=2, b=4}");
    }
}
