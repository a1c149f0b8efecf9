package dev.sagitta.parquet.internal.schema;

import dev.sagitta.parquet.internal.format.Annotation;
import dev.sagitta.type.ExtensionType;
import dev.sagitta.type.Metadata;
import dev.sagitta.type.Types;
import java.io.StringWriter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/// Parquet's geometry and geography as GeoArrow's extension for well-known binary.
final class Spatial {
    static final String NAME = "geoarrow.wkb";

    private static final JsonFactory JSON = new JsonFactory();
    private static final List<String> EDGES = List.of("spherical", "vincenty", "thomas", "andoyer", "karney");
    private static final String DEFAULT_CRS = "OGC:CRS84";
    private static final String BY_NUMBER = "srid:";
    private static final String BY_KEY = "projjson:";

    private Spatial() {}

    static ExtensionType type(Annotation annotation, Metadata file) {
        String given = annotation.crs().isEmpty() ? DEFAULT_CRS : annotation.crs();
        String crs = given.startsWith(BY_KEY)
                ? file.get(given.substring(BY_KEY.length())).orElse(given)
                : given;
        StringWriter text = new StringWriter();
        try (JsonGenerator out = JSON.createGenerator(ObjectWriteContext.empty(), text)) {
            out.writeStartObject().writeName("crs");
            if (crs.startsWith(BY_NUMBER)) {
                out.writeString(crs.substring(BY_NUMBER.length())).writeStringProperty("crs_type", "srid");
            } else if (members(crs).isEmpty()) {
                out.writeString(crs);
            } else {
                out.writeRawValue(crs);
            }
            if (annotation.kind() == Annotation.Kind.GEOGRAPHY) {
                int edges = annotation.edges();
                out.writeStringProperty("edges", edges >= 0 && edges < EDGES.size() ? EDGES.get(edges) : "unknown");
            }
            out.writeEndObject();
        }
        return new ExtensionType(NAME, Types.binary(), text.toString());
    }

    /// Without a reference system there is none, as Parquet would take that for longitude and latitude.
    static Annotation annotation(ExtensionType type) {
        Map<String, String> members = members(type.metadata());
        String crs = members.get("crs");
        String edges = members.getOrDefault("edges", "planar");
        if (crs == null || !(edges.equals("planar") || EDGES.contains(edges))) {
            return Annotation.NONE;
        }
        String stored = "srid".equals(members.get("crs_type")) ? BY_NUMBER + crs : crs;
        return Annotation.spatial(
                stored.equals(DEFAULT_CRS) ? null : stored, EDGES.contains(edges) ? EDGES.indexOf(edges) : null);
    }

    /// The strings of a JSON object, and its objects as their text. Anything else has none.
    private static Map<String, String> members(String json) {
        Map<String, String> members = new HashMap<>();
        try (JsonParser in = JSON.createParser(ObjectReadContext.empty(), json)) {
            for (String name = in.nextToken() == JsonToken.START_OBJECT ? in.nextName() : null;
                    name != null;
                    name = in.nextName()) {
                JsonToken token = in.nextToken();
                int start = (int) in.currentTokenLocation().getCharOffset();
                in.skipChildren();
                if (token == JsonToken.VALUE_STRING) {
                    members.put(name, in.getString());
                } else if (token == JsonToken.START_OBJECT) {
                    members.put(name, json.substring(start, (int)
                            in.currentLocation().getCharOffset()));
                }
            }
            return in.nextToken() == null ? members : Map.of();
        } catch (JacksonException _) {
            return Map.of();
        }
    }
}
