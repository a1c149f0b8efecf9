import dev.sagitta.Sagitta;
import java.nio.file.Path;

/// Sagitta's side of `texts.py`. The arguments are pairs: what to read, and where to write it.
final class Texts {
    public static void main(String[] arguments) {
        for (int job = 0; job < arguments.length; job += 2) {
            try (var table = Sagitta.read(Path.of(arguments[job]))) {
                Sagitta.write(table, Path.of(arguments[job + 1]));
            }
        }
    }
}
