import dev.sagitta.Sagitta;
import dev.sagitta.compute.Compute;
import dev.sagitta.compute.Expression;
import dev.sagitta.compute.Expressions;
import dev.sagitta.compute.Source;
import dev.sagitta.core.SagittaException;
import dev.sagitta.parquet.ParquetCompression;
import dev.sagitta.parquet.ParquetEncoding;
import dev.sagitta.parquet.ParquetFile;
import dev.sagitta.parquet.ParquetWriteOptions;
import dev.sagitta.parquet.ParquetWriter;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.RecordBatch;
import dev.sagitta.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/// Sagitta's side of `parquet.py`. Each line of a file is a job, with tabs between its words:
///
/// - `read`, Parquet input, IPC output
/// - `filter`, Parquet input, IPC output, a comparison, its column, and the row that has its constant
/// - `write`, IPC input, Parquet output, compression, encoding, and the columns that get a Bloom filter
///
/// For each, it prints `ok`, or the reason why it failed.
final class ParquetJobs {
    public static void main(String[] arguments) throws IOException {
        for (String line : Files.readAllLines(Path.of(arguments[0]))) {
            try {
                run(line.split("\t"));
                System.out.println("ok");
            } catch (SagittaException e) {
                System.out.println(e.getMessage());
            }
        }
    }

    private static void run(String[] job) {
        Path input = Path.of(job[1]);
        Path output = Path.of(job[2]);
        if (job[0].equals("write")) {
            ParquetWriteOptions options = ParquetWriteOptions.defaults()
                    .withCompression(ParquetCompression.valueOf(job[3]))
                    .withEncoding(ParquetEncoding.valueOf(job[4]))
                    .withBloomFilters(Arrays.copyOfRange(job, 5, job.length))
                    .withRowGroupRows(400)
                    .withPageRows(130);
            try (BatchStream rows = Sagitta.stream(input);
                    ParquetWriter writer = ParquetWriter.open(output, rows.schema(), options)) {
                writer.write(rows).finish();
            }
            return;
        }
        try (ParquetFile file = ParquetFile.open(input);
                Table all = file.toTable()) {
            if (job[0].equals("read")) {
                Sagitta.write(all, output);
            } else {
                Object constant = all.column(job[4]).getScalar(Long.parseLong(job[5]));
                Sagitta.write(filter(file, Expressions.call(job[3], Expressions.col(job[4]), constant)), output);
            }
        }
    }

    private static Table filter(ParquetFile file, Expression condition) {
        List<RecordBatch> batches = new ArrayList<>();
        try (Source.Reading reading = file.read(file.schema().names(), List.of(condition))) {
            for (BatchStream part = reading.next(); part != null; part = reading.next()) {
                batches.addAll(part.toTable().batches());
            }
        }
        return Compute.filter(Table.fromBatches(file.schema(), batches), condition);
    }
}
