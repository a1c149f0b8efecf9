import dev.sagitta.Sagitta;
import dev.sagitta.query.FolderOptions;
import java.nio.file.Path;

/// Sagitta's side of `folders.py`. The arguments are jobs of three words: what to scan, where to write it, and the
/// partition columns between commas, or `-` for one file.
final class Folders {
    public static void main(String[] arguments) {
        for (int job = 0; job < arguments.length; job += 3) {
            var rows = Sagitta.scan(Path.of(arguments[job]));
            Path output = Path.of(arguments[job + 1]);
            if (arguments[job + 2].equals("-")) {
                rows.write(output);
            } else {
                rows.write(output, FolderOptions.partitionedBy(arguments[job + 2].split(",")));
            }
        }
    }
}
