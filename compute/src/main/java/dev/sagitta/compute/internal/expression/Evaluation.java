package dev.sagitta.compute.internal.expression;

import static java.util.Objects.requireNonNull;

import dev.sagitta.array.Column;
import dev.sagitta.compute.Expression;
import dev.sagitta.compute.internal.cast.Casts;
import dev.sagitta.compute.internal.elementwise.Driver;
import dev.sagitta.compute.internal.elementwise.ElementFunction;
import dev.sagitta.compute.internal.elementwise.Kernel;
import dev.sagitta.compute.internal.elementwise.Operand;
import dev.sagitta.compute.internal.function.Call;
import dev.sagitta.compute.internal.function.Definition;
import dev.sagitta.compute.internal.function.Options;
import dev.sagitta.compute.internal.function.Registry;
import dev.sagitta.compute.internal.select.Decoding;
import dev.sagitta.compute.internal.select.Selecting;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.SagittaException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.data.Gather;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.table.RecordBatch;
import dev.sagitta.table.Table;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DictionaryType;
import dev.sagitta.type.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Binds an expression to the columns of some rows, and computes it.
///
/// Element functions are joined into one kernel. A function that needs whole columns is computed as it is met, and
/// becomes an input, or a constant if it is an aggregate.
public final class Evaluation {
    /// Well below what a thread's stack allows.
    private static final int DEEPEST = 500;

    private static final String BY_NAME = "an expression takes a column as col(\"name\")";

    private final Schema schema;
    private final Chunks rows;
    private final Scope scope;
    private final List<Chunks> inputs = new ArrayList<>();
    private final Map<String, Node> columns = new LinkedHashMap<>();
    private final IdentityHashMap<Expression, Node> bound = new IdentityHashMap<>();
    private final IdentityHashMap<Node, Node> hoisted = new IdentityHashMap<>();
    private int depth;
    private boolean streams;

    private Evaluation(Schema schema, Chunks rows, Scope scope) {
        this.schema = schema;
        this.rows = rows;
        this.scope = scope;
    }

    /// The type of the result, found by binding the expression to no rows.
    public static DataType type(Expression expression, Schema schema) {
        try (Scope scope = Scope.open()) {
            return new Evaluation(schema, new Chunks(schema.toStruct(), List.of()), scope)
                    .bind(expression)
                    .type();
        }
    }

    /// One value for each row, for each expression. All are checked before any is computed.
    public static List<Chunks> run(List<Expression> expressions, Schema schema, Chunks rows, Scope scope) {
        expressions.forEach(expression -> type(expression, schema));
        Evaluation evaluation = new Evaluation(schema, rows, scope);
        return expressions.stream()
                .map(expression -> evaluation.column(evaluation.bind(expression)))
                .toList();
    }

    /// Binds expressions once, for any number of batches on any threads. What it needs is held by `scope`.
    public static Prepared prepare(List<Expression> expressions, Schema schema, Scope scope) {
        Evaluation binding = new Evaluation(schema, new Chunks(schema.toStruct(), List.of()), scope);
        binding.streams = true;
        List<Node> roots = expressions.stream().map(binding::bind).toList();
        int[] fields =
                binding.columns.keySet().stream().mapToInt(schema::indexOf).toArray();
        return new Prepared(roots.stream().map(Node::type).toList(), (batch, holder) -> {
            Evaluation own = new Evaluation(schema, Chunks.of(batch), holder);
            Arrays.stream(fields).forEach(field -> own.input(Chunks.of(batch.field(field))));
            return roots.stream().map(root -> own.column(root).combine(holder)).toList();
        });
    }

    private Node bind(Expression expression) {
        Node node = bound.get(expression);
        if (node == null) {
            if (++depth > DEEPEST) {
                throw new ArgumentException(
                        "an expression nests at most " + DEEPEST + " deep; for many alternatives, use is_in");
            }
            node = switch (expression) {
                case Expression.Named named -> bind(named.expression());
                case Expression.Column column ->
                    columns.computeIfAbsent(column.name(), name -> input(rows.field(schema.indexOf(name))));
                case Expression.Literal literal -> Node.Constant.of(literal.value(), scope);
                case Expression.Call call -> bindCall(Registry.find(call.function()), call.arguments());
            };
            bound.put(expression, node);
            depth--;
        }
        return node;
    }

    private Node bindCall(Definition definition, List<@Nullable Object> given) {
        List<@Nullable Object> values = new ArrayList<>();
        for (Object argument : given) {
            // A Java value stays one, so that it can take the type of what stands beside it.
            values.add(
                    argument instanceof Expression.Literal literal
                            ? literal.value()
                            : argument instanceof Expression part ? bind(part) : argument);
        }
        Function<Options, ElementFunction> element = definition.element();
        if (element == null && streams) {
            throw new ArgumentException("it needs a whole column, and a query sees one batch at a time; "
                            + "use it in aggregate(...), or in Compute.evaluate")
                    .at(definition.name());
        }
        if (element == null) {
            values.replaceAll(value -> value instanceof Node node ? column(node) : value);
        }
        try {
            Call call = Call.of(definition, values, scope);
            return element == null
                    ? whole(definition, call)
                    : apply(definition.name(), element.apply(call.options()), call.arguments());
        } catch (SagittaException e) {
            throw e.at(definition.name());
        }
    }

    private Node whole(Definition definition, Call call) {
        if (!call.arguments().isEmpty() && !(call.arguments().getFirst() instanceof Chunks)) {
            throw new ArgumentException(BY_NAME);
        }
        Chunks result = definition.body().apply(rows.length() == 0 ? pickingNothing(definition, call) : call);
        if (definition.kind() == Definition.Kind.AGGREGATE) {
            // Types are checked on no rows, where a count of 0 must not make what is computed from it fail.
            ArrayData value = rows.length() == 0 ? Gather.nulls(result.type(), 1, scope) : result.combine(scope);
            return new Node.Constant(Decoding.decode(value, scope));
        }
        if (rows.length() > 0 && result.length() != rows.length()) {
            throw new ArgumentException("it gives " + result.length()
                    + " rows, but an expression must give one for each of the " + rows.length());
        }
        return input(result.slice(0, rows.length()));
    }

    /// Types are checked on no rows, which given indices or a given mask would not fit.
    private Call pickingNothing(Definition definition, Call call) {
        List<@Nullable Object> arguments = new ArrayList<>(call.arguments());
        for (String name : List.of("indices", "mask")) {
            int index = definition.arguments().indexOf(name);
            if (index >= 0) {
                arguments.set(index, call.column(index).slice(0, 0));
            }
        }
        return new Call(arguments, call.options(), scope);
    }

    private Node apply(String name, ElementFunction function, List<@Nullable Object> arguments) {
        List<@Nullable Object> standIns = new ArrayList<>();
        for (Object argument : arguments) {
            standIns.add(
                    switch (argument) {
                        case Node.Constant constant -> new Operand(Chunks.of(constant.value()), true);
                        case Node node -> new Operand(new Chunks(node.type(), List.of()), false);
                        case Column _, Table _, RecordBatch _ -> throw new ArgumentException(BY_NAME);
                        case null, default -> argument;
                    });
        }
        List<Operand> operands = Operand.of(function, standIns, scope);
        List<Node> nodes = new ArrayList<>();
        for (int i = 0; i < operands.size(); i++) {
            Chunks typed = operands.get(i).chunks();
            nodes.add(
                    operands.get(i).constant()
                            ? new Node.Constant(typed.get(0))
                            : retyped((Node) requireNonNull(arguments.get(i)), typed.type()));
        }
        Kernel kernel = function.kernel(
                operands.stream().map(operand -> operand.argument(function)).toList());
        Node.Applied applied = Node.Applied.of(name, function, kernel, nodes);
        return applied.inputs().isEmpty()
                ? new Node.Constant(Decoding.decode(
                        new Driver(kernel, operands, !function.takesEncoded(), scope)
                                .run()
                                .get(0),
                        scope))
                : applied;
    }

    /// Only a column of the null type, or of an extension that counts as its values, is ever given another.
    private static Node retyped(Node node, DataType type) {
        if (node.type().equals(type)) {
            return node;
        }
        Kernel cast = Casts.kernel(Decoding.valueType(node.type()), type, true);
        return Node.Applied.of("cast", _ -> cast, cast, List.of(node));
    }

    private Node input(Chunks column) {
        inputs.add(column);
        return new Node.Input(inputs.size() - 1, column.type());
    }

    private Chunks column(Node node) {
        return switch (node) {
            case Node.Input input -> inputs.get(input.position());
            case Node.Constant constant ->
                rows.map(node.type(), batch -> Selecting.repeat(constant.value(), batch.length(), scope));
            case Node.Applied applied -> {
                Node simpler = hoist(applied);
                yield simpler instanceof Node.Applied root
                        ? driver(Piece.kernel(root), root).run()
                        : column(simpler).map(node.type(), chunk -> Decoding.spread(chunk, chunk.dictionary(), scope));
            }
        };
    }

    /// Computes each part that reads just one dictionary column on its entries, and makes the result an input.
    private Node hoist(Node node) {
        if (!(node instanceof Node.Applied applied)) {
            return node;
        }
        Node simpler = hoisted.get(node);
        if (simpler == null) {
            Chunks first = inputs.get(applied.inputs().nextSetBit(0));
            Chunks encoded = applied.inputs().cardinality() == 1
                            && first.type() instanceof DictionaryType
                            && !applied.seesEncoding()
                            && !Decoding.isEncoded(node.type())
                    ? driver(Piece.kernel(applied), applied).onEntries(first, applied.seesNulls())
                    : null;
            simpler = encoded != null ? input(encoded) : withHoistedArguments(applied);
            hoisted.put(node, simpler);
        }
        return simpler;
    }

    /// A function that takes encodings as they are was bound to its arguments' own types, so those stay.
    private Node withHoistedArguments(Node.Applied node) {
        if (node.function().takesEncoded()) {
            return node;
        }
        List<Node> arguments = new ArrayList<>();
        for (Node argument : node.arguments()) {
            arguments.add(hoist(argument));
        }
        return Node.Applied.of(node.name(), node.function(), node.kernel(), arguments);
    }

    private Driver driver(Kernel kernel, Node root) {
        List<Operand> operands = root.inputs().stream()
                .mapToObj(position -> new Operand(inputs.get(position), false))
                .toList();
        return new Driver(kernel, operands, false, scope);
    }
}
