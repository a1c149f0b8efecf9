package dev.sagitta.ipc.internal.read;

import dev.sagitta.core.InvalidDataException;
import dev.sagitta.core.internal.check.Validator;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.ipc.internal.format.BatchHeader;
import dev.sagitta.ipc.internal.format.WireField;
import java.util.ArrayList;
import java.util.List;

/// One array of a batch, matched with its field. Its buffers start at `firstBuffer`, after its validity bitmap.
///
/// @param endBuffer the first buffer after those of this array and all its children
record Node(
        WireField wire,
        long length,
        long nullCount,
        int firstBuffer,
        int bufferCount,
        int endBuffer,
        List<Node> children) {

    /// The columns of a batch, once its header is known to have just the arrays and buffers that they need.
    static List<Node> locate(List<WireField> columns, BatchHeader header, int version) {
        Walk walk = new Walk(header, version);
        List<Node> nodes = walk.nodes(columns);
        if (2 * walk.node < header.nodes().length
                || 2 * walk.buffer < header.buffers().length
                || walk.view < header.dataBufferCounts().length) {
            throw walk.mismatch("more");
        }
        for (Node node : nodes) {
            if (node.length != header.rows()) {
                throw new InvalidDataException("it has " + node.length + " rows, but the batch has " + header.rows())
                        .at(Validator.place("column", node.wire.field()));
            }
        }
        return nodes;
    }

    Layout layout() {
        return wire.layout();
    }

    int validityBuffer() {
        return firstBuffer - 1;
    }

    private static final class Walk {
        private final BatchHeader header;
        private final int version;
        private int node;
        private int buffer;
        private int view;

        Walk(BatchHeader header, int version) {
            this.header = header;
            this.version = version;
        }

        List<Node> nodes(List<WireField> fields) {
            if (fields.isEmpty()) {
                return List.of();
            }
            List<Node> nodes = new ArrayList<>(fields.size());
            for (WireField field : fields) {
                nodes.add(node(field));
            }
            return nodes;
        }

        private Node node(WireField field) {
            Layout layout = field.layout();
            if (2 * node == header.nodes().length) {
                throw mismatch("fewer");
            }
            long length = header.nodes()[2 * node];
            long nulls = header.nodes()[2 * node++ + 1];
            boolean oldUnion = layout.isUnion() && version == 4;
            if (oldUnion && nulls > 0) {
                throw new InvalidDataException("a union with nulls of its own, from before Arrow 1.0, cannot be read");
            }
            int first = buffer + (layout.hasValidity() || oldUnion ? 1 : 0);
            long count = layout.slots().size() + (layout.kind() == Layout.Kind.VIEW ? dataBuffers() : 0);
            if (count > header.buffers().length / 2 - first) {
                throw mismatch("fewer");
            }
            buffer = first + (int) count;
            List<Node> children = nodes(field.children());
            return new Node(field, length, layout.hasValidity() ? nulls : 0, first, (int) count, buffer, children);
        }

        private long dataBuffers() {
            long count = view < header.dataBufferCounts().length ? header.dataBufferCounts()[view++] : -1;
            if (count < 0 || count > Integer.MAX_VALUE) {
                throw new InvalidDataException("the number of data buffers of a view array is missing or impossible");
            }
            return count;
        }

        InvalidDataException mismatch(String comparison) {
            return new InvalidDataException("the batch has " + header.nodes().length / 2 + " arrays in "
                    + header.buffers().length / 2 + " buffers, " + comparison + " than the schema calls for");
        }
    }
}
