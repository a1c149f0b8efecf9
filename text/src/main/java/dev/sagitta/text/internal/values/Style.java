package dev.sagitta.text.internal.values;

import static java.util.Objects.requireNonNull;

import dev.sagitta.compute.internal.notation.Faithful;
import dev.sagitta.compute.internal.notation.Parser;
import dev.sagitta.compute.internal.notation.PatternParser;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.TypeException;
import dev.sagitta.text.TextReadOptions;
import dev.sagitta.text.internal.values.DateSpelling.Order;
import dev.sagitta.type.BinaryType;
import dev.sagitta.type.BooleanType;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DateType;
import dev.sagitta.type.DecimalType;
import dev.sagitta.type.ExtensionType;
import dev.sagitta.type.FixedSizeBinaryType;
import dev.sagitta.type.FloatType;
import dev.sagitta.type.IntType;
import dev.sagitta.type.NullType;
import dev.sagitta.type.StringType;
import dev.sagitta.type.TimeUnit;
import dev.sagitta.type.TimestampType;
import dev.sagitta.type.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// What a file and the options say about how values are written. It makes the ladders.
///
/// @param semicolons such files come from places that write a decimal comma, and the day first
/// @param ownNulls the user's spellings of null, which replace the usual ones
public record Style(
        boolean json,
        boolean semicolons,
        @Nullable Character decimalMark,
        @Nullable String dateFormat,
        @Nullable List<String> ownNulls) {
    // Files of one style share their ladders, and so can be settled together.
    private static final Map<Map.Entry<Style, Optional<DataType>>, Ladder> LADDERS = new ConcurrentHashMap<>();

    private static final String THOUSANDS =
            "in numbers such as 1,234 the mark may be for thousands or for decimals; set decimal-mark to . or ,";
    private static final String COMMAS =
            "values such as 12,5 may be numbers or lists; set decimal-mark to , if they are numbers";
    private static final String DAY_OR_MONTH = "in dates such as 03/04/2024 the day or the month may be first;"
            + " set date-format, such as to %d/%m/%Y or %m/%d/%Y";
    private static final String CENTURY = "in dates such as 31/01/24 the year has no century;"
            + " set date-format, such as to %d/%m/%y, %m/%d/%y or %d-%b-%y";

    public static Style of(boolean json, boolean semicolons, TextReadOptions options) {
        return new Style(json, semicolons, options.decimalMark(), options.dateFormat(), options.nulls());
    }

    public Ladder inferred() {
        return LADDERS.computeIfAbsent(Map.entry(this, Optional.empty()), _ -> infer());
    }

    /// For UUIDs, or a plain type without children.
    public Ladder given(DataType type) {
        return LADDERS.computeIfAbsent(
                Map.entry(this, Optional.of(type)), _ -> new Ladder(formsOf(type), List.of(), true));
    }

    private Ladder infer() {
        List<DataType> numbers = new ArrayList<>(List.of(Types.int64(), Types.float64()));
        for (int bits = 128; bits <= 256; bits *= 2) {
            for (int scale = 0, digits = DecimalType.maxPrecision(bits); scale <= digits; scale++) {
                numbers.add(new DecimalType(digits, scale, bits));
            }
        }
        List<DataType> dates = new ArrayList<>(List.of(Types.date32()));
        List<Form> forms = new ArrayList<>(List.of(new Form.Nothing(null), new Form.Nothing(nulls())));
        forms.add(faithful(Types.bool(), Spelling.PLAIN));
        forms.addAll(numbers(numbers, false));
        for (TimeUnit unit : List.of(TimeUnit.MICROSECOND, TimeUnit.NANOSECOND)) {
            forms.add(faithful(Types.time(unit), Spelling.PLAIN));
            dates.addAll(List.of(Types.timestamp(unit), Types.timestamp(unit, "UTC")));
        }
        forms.addAll(dates(dates, false));
        forms.addAll(List.of(new Form.Verbatim(), new Form.Verbatim()));
        return new Ladder(forms, probes(), false);
    }

    private List<Form> formsOf(DataType type) {
        return switch (type) {
            case StringType _ -> List.of(new Form.Verbatim());
            case BinaryType _ -> List.of(new Bytes(Types.binary()));
            case FixedSizeBinaryType _, ExtensionType _ -> List.of(new Bytes(type));
            case NullType _ -> List.of(new Form.Nothing(null));
            case IntType _, FloatType _, DecimalType _ -> numbers(List.of(type), true);
            case DateType _, TimestampType _ -> dates(List.of(type), true);
            default -> List.of(exact(type, Spelling.PLAIN));
        };
    }

    private List<Form> numbers(List<DataType> types, boolean given) {
        Function<Spelling, Stream<Form>> all = spelling -> forms(types, spelling, given);
        if (json && !given) {
            return all.apply(Spelling.PLAIN).toList();
        }
        if (decimalMark != null) {
            return all.apply(decimalMark == '.' ? NumberSpelling.POINT : NumberSpelling.COMMA)
                    .toList();
        }
        List<Form> forms = new ArrayList<>();
        if (!given || !(types.getFirst() instanceof IntType)) {
            // Whole numbers come first, or the doubt would take them.
            forms.add(given ? exact(types.getFirst(), NumberSpelling.WHOLE) : faithful(Types.int64(), Spelling.PLAIN));
            Spelling either = semicolons ? NumberSpelling.ONE_MARK : NumberSpelling.ONE_COMMA;
            forms.add(new Form.Doubtful(form(Types.int64(), either, given), THOUSANDS));
        }
        all.apply(NumberSpelling.POINT).forEach(forms::add);
        if (semicolons || given) {
            all.apply(NumberSpelling.COMMA).forEach(forms::add);
        } else {
            forms.add(new Form.Doubtful(faithful(Types.float64(), NumberSpelling.COMMA), COMMAS));
        }
        return forms;
    }

    private List<Form> dates(List<DataType> types, boolean given) {
        List<Form> forms = new ArrayList<>();
        if (dateFormat != null) {
            patterned(dateFormat, given ? types.getFirst() : null).ifPresent(forms::add);
        }
        forms(types, spelled(Order.CERTAIN), given).forEach(forms::add);
        Order stated = statedOrder();
        if (stated != null) {
            forms(types, spelled(stated), given).forEach(forms::add);
            return forms;
        }
        forms(types, spelled(Order.EITHER), given).forEach(form -> forms.add(new Form.Doubtful(form, DAY_OR_MONTH)));
        forms(types, spelled(Order.DAY_FIRST), given).forEach(forms::add);
        forms(types, spelled(Order.MONTH_FIRST), given).forEach(forms::add);
        forms(types, spelled(Order.SHORT_YEAR), given).forEach(form -> forms.add(new Form.Doubtful(form, CENTURY)));
        return forms;
    }

    /// A format for dates also tells the order in timestamps, and the other way round.
    private @Nullable Order statedOrder() {
        String fields = dateFormat == null
                ? ""
                : dateFormat.replace("%-", "%").replace("%e", "%d").replace("%D", "%m%d");
        int day = fields.indexOf("%d");
        int month = fields.indexOf("%m");
        return day < 0 || month < 0 || fields.startsWith("%Y")
                ? null
                : day < month ? Order.DAY_FIRST : Order.MONTH_FIRST;
    }

    private Optional<Form> patterned(String format, @Nullable DataType given) {
        PatternParser parser;
        try {
            parser = new PatternParser(format, given instanceof TimestampType own ? own.unit() : TimeUnit.MICROSECOND);
        } catch (ArgumentException e) {
            throw new ArgumentException(
                    requireNonNull(e.getMessage()).replaceFirst("^option format", "option date-format"));
        }
        DataType type = given != null ? given : parser.hasTime() ? parser.type() : Types.date32();
        boolean suits = type instanceof TimestampType own
                ? (own.zone() == null) == (parser.type().zone() == null)
                : !parser.hasTime();
        return suits
                ? Optional.of(new Parsed(type, parser.type(), parser, Spelling.PLAIN, Cells.SCALARS, nulls()))
                : Optional.empty();
    }

    private List<Ladder.Probe> probes() {
        List<Ladder.Probe> probes = new ArrayList<>();
        for (Spelling spelling : List.of(NumberSpelling.POINT, NumberSpelling.COMMA)) {
            probes.add(new Ladder.Probe(
                    "numbers", parsed(Types.float64(), Faithful.of(Types.float64()), spelling, Cells.SCALARS)));
        }
        for (Order order : List.of(Order.DAY_FIRST, Order.MONTH_FIRST)) {
            probes.add(new Ladder.Probe("dates", faithful(Types.timestamp(TimeUnit.MICROSECOND), spelled(order))));
        }
        probes.add(new Ladder.Probe("booleans", faithful(Types.bool(), Spelling.PLAIN)));
        probes.add(new Ladder.Probe("numbers with a unit or a currency sign", new Measures()));
        return probes;
    }

    private Spelling spelled(Order order) {
        return new DateSpelling(order, semicolons);
    }

    private Stream<Form> forms(List<DataType> types, Spelling spelling, boolean given) {
        return types.stream().map(type -> form(type, spelling, given));
    }

    private Form form(DataType type, Spelling spelling, boolean given) {
        return given ? exact(type, spelling) : faithful(type, spelling);
    }

    private Form faithful(DataType type, Spelling spelling) {
        int kind = switch (type) {
            case BooleanType _ -> Cells.BOOLEAN;
            case IntType _, FloatType _, DecimalType _ -> Cells.NUMBER;
            default -> Cells.STRING;
        };
        return parsed(type, Faithful.of(type), spelling, Cells.ANY | kind);
    }

    private Form exact(DataType type, Spelling spelling) {
        Parser parser = Parser.of(type, true);
        if (parser == null) {
            throw new TypeException("text cannot be read as " + type);
        }
        return parsed(type, parser, spelling, Cells.SCALARS);
    }

    private Form parsed(DataType type, Parser parser, Spelling spelling, int kinds) {
        return new Parsed(type, type instanceof BooleanType ? Types.int8() : type, parser, spelling, kinds, nulls());
    }

    public NullWords nulls() {
        return ownNulls == null ? NullWords.USUAL : new NullWords(ownNulls);
    }
}
