package dev.sagitta.duckdb.internal;

import dev.sagitta.adbc.internal.Foreign;
import dev.sagitta.adbc.internal.Resources;
import dev.sagitta.compute.Expression;
import dev.sagitta.type.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/// The table function behind every registered name. DuckDB binds it for each mention of the name, offers it filters,
/// starts a [Scan], and reads that with a [Reader] on each of its threads.
final class ScanFunction {
    static final String NAME = "sagitta_scan";

    private static final long POSITIONAL = 0;
    private static final Map<String, Long> CALLBACKS = Map.of(
            "bind",
            Callbacks.function((call, result, context, error) ->
                    Callbacks.guarded(error, api -> bind(api, call, result, context))),
            "filter_pushdown",
            callback((api, info, _) -> filter(api, info)),
            "init_global",
            callback((api, info, _) -> startScan(api, info)),
            "init_local",
            callback(ScanFunction::startReader),
            "exec",
            callback((api, info, _) -> Callbacks.state(api, "table_function_exec_get_local_state", info, Reader.class)
                    .fill(api, api.get("table_function_exec_get_output_chunk", info))),
            "partition_data",
            callback((api, info, _) -> tellPosition(api, info)));

    private ScanFunction() {}

    private interface Step {
        void run(Api api, long info, long context);
    }

    /// One mention of a source in a statement.
    private record Mention(Sources sources, Source source, List<Expression> filters) implements AutoCloseable {
        @Override
        public void close() {}
    }

    static void register(Api api, long connection, long factory, Sources sources) {
        try (Resources resources = new Resources()) {
            long function = api.own(resources, "table_function", "table_function_create", factory);
            api.run("table_function_set_name", function, Api.strings(resources.arena(), NAME));
            api.run(
                    "function_signature_add_parameter",
                    api.get("table_function_get_signature", function),
                    Api.strings(resources.arena(), "source"),
                    new Values(api, factory, resources).type("bigint"),
                    0,
                    POSITIONAL);
            Callbacks.hand(api, "table_function_set_user_data", function, sources);
            CALLBACKS.forEach(
                    (step, address) -> api.run("table_function_set_" + step + "_callback", function, address));
            api.run("table_function_set_projection_pushdown", function, 1);
            api.run("connection_register_table_function", connection, function);
        }
    }

    private static long callback(Step step) {
        return Callbacks.function(
                (info, context, error, _) -> Callbacks.guarded(error, api -> step.run(api, info, context)));
    }

    private static void bind(Api api, long call, long result, long context) {
        Sources sources = Callbacks.state(api, "function_bind_get_user_data", call, Sources.class);
        try (Resources resources = new Resources()) {
            long number = api.own(resources, "value", "function_bind_get_arg_value", call, 0);
            Source source = sources.get(api.get("value_get_bigint", number));
            long importer = sources.working(
                    source, () -> Reader.importer(api, context, Conversions.schema(source.schema), resources));
            long columns = api.own(resources, "schema", "arrow_importer_get_schema", importer);
            long name = Foreign.words(resources.arena(), 0, 0);
            for (int column = 0; column < source.schema.size(); column++) {
                long type = api.get("schema_get_field", columns, column, name);
                api.run("table_function_bind_add_result_column", result, name, type);
            }
            source.rowCount().ifPresent(rows -> api.run("table_function_bind_set_cardinality", result, rows, 1));
            Callbacks.hand(api, "function_bind_set_bind_data", call, new Mention(sources, source, new ArrayList<>()));
        }
    }

    /// No filter is accepted, so DuckDB applies each again: it binds a copied plan anew, which would lose one.
    private static void filter(Api api, long info) {
        Mention mention = Callbacks.state(api, "table_function_filter_pushdown_get_bind_data", info, Mention.class);
        if (!mention.source.takesFilters()) {
            return;
        }
        Schema scanned = mention.source.schema.select(columns(api, "table_function_filter_pushdown", info));
        Filters filters = new Filters(api, scanned);
        for (long index = api.get("table_function_filter_pushdown_get_filter_count", info) - 1; index >= 0; index--) {
            Expression wider = filters.translate(api.get("table_function_filter_pushdown_get_filter", info, index));
            if (wider != null && !mention.filters.contains(wider)) {
                mention.filters.add(wider);
            }
        }
    }

    private static void startScan(Api api, long info) {
        Mention mention = Callbacks.state(api, "table_function_init_global_get_bind_data", info, Mention.class);
        mention.sources.requireRegistered(mention.source);
        int[] columns = columns(api, "table_function_init_global", info);
        Scan scan = new Scan(mention.sources, mention.source, columns, mention.filters);
        Callbacks.hand(api, "table_function_init_global_set_global_state", info, scan);
        api.run("table_function_init_global_set_max_threads", info, scan.mostThreads());
    }

    private static void startReader(Api api, long info, long context) {
        Scan scan = Callbacks.state(api, "table_function_init_local_get_global_state", info, Scan.class);
        Callbacks.hand(api, "table_function_init_local_set_local_state", info, new Reader(api, context, scan));
    }

    /// With this, DuckDB keeps the order of the rows while it reads on all threads.
    private static void tellPosition(Api api, long info) {
        Reader reader = Callbacks.state(api, "table_function_partition_data_get_local_state", info, Reader.class);
        api.run("table_function_partition_data_set_batch_index", info, reader.position());
    }

    private static int[] columns(Api api, String step, long info) {
        return LongStream.range(0, api.get(step + "_get_column_count", info))
                .mapToInt(index -> Math.toIntExact(api.get(step + "_get_column_index", info, index)))
                .toArray();
    }
}
