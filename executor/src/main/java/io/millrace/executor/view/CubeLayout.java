package io.millrace.executor.view;

import io.millrace.plan.Aggregate;
import io.millrace.plan.Cube;
import io.millrace.plan.Field;
import io.millrace.plan.Grid;
import io.millrace.plan.MillraceException;
import io.millrace.plan.TimeKind;
import io.millrace.plan.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Which series holds each size and combination of a cube, and which number each measure has. It never changes. */
final class CubeLayout {
    final Cube cube;
    final List<Field> fields;

    /** For each of the cube's measures. Equal ones share a number. */
    final List<Integer> measureIds;

    final int lastId;
    private final Map<Integer, Place> byId = new LinkedHashMap<>();

    /** By combination and then by size. */
    private final @Nullable Place[][] places;

    /**
     * A series in this cube.
     *
     * @param keys for each column of the series' key, which of the cube's keys it is; the bucket's start follows them
     */
    record Place(Series series, int size, Cube.Combination combination, List<Integer> keys) {
        List<Type> keyTypes() {
            List<Type> types = new ArrayList<>(Field.types(series.key()));
            types.add(Type.TIMESTAMP);
            return types;
        }
    }

    /** Of a series, whatever the order of its keys. */
    private record Name(String size, Set<String> keys) {
        Name(String size, List<Field> keys) {
            this(
                    size,
                    keys.stream()
                            .map(key -> key.name().toLowerCase(Locale.ROOT))
                            .collect(Collectors.toSet()));
        }
    }

    /**
     * @param known the series that there are already; those that the cube does not have are forgotten
     * @param knownMeasures the number of each measure that has one
     */
    CubeLayout(
            Cube cube, List<Field> fields, List<Series> known, List<@Nullable Integer> knownMeasures, int lastKnownId) {
        this.cube = cube;
        this.fields = fields;
        this.places = new Place[cube.combinations().size()][cube.sizes().size()];
        Map<Name, Series> byName = new HashMap<>();
        known.forEach(series -> byName.put(new Name(series.size(), series.key()), series));
        int last = lastKnownId;
        for (int index = 0; index < places.length; index++) {
            Cube.Combination combination = cube.combinations().get(index);
            List<Field> key = combination.keys().stream().map(this::keyField).toList();
            for (int size : combination.sizes()) {
                Cube.Size sized = cube.sizes().get(size);
                Series series = byName.get(new Name(sized.name(), key));
                series = series != null ? series : new Series(++last, key, sized.name(), sized.grid(), Long.MIN_VALUE);
                Place place = new Place(series, size, combination, keysOf(series, sized, combination));
                places[index][size] = place;
                byId.put(series.id(), place);
            }
        }
        Map<List<Object>, Integer> ids = new HashMap<>();
        List<Integer> numbers = new ArrayList<>();
        for (int measure = 0; measure < knownMeasures.size(); measure++) {
            List<Object> identity = Measure.identity(cube.grouping(), measure);
            Integer id = ids.getOrDefault(identity, knownMeasures.get(measure));
            numbers.add(id != null ? id : ++last);
            ids.put(identity, numbers.get(measure));
        }
        this.measureIds = List.copyOf(numbers);
        this.lastId = last;
    }

    static CubeLayout first(Cube cube, List<Field> fields) {
        return new CubeLayout(cube, fields, List.of(), Arrays.asList(new Integer[measureCount(cube)]), 0);
    }

    /** The layout of a cube that goes on from this one at an instant. */
    CubeLayout successor(Cube next, List<Field> nextFields, long instant) {
        Map<List<Object>, Integer> ids = new HashMap<>();
        for (int measure = 0; measure < measureIds.size(); measure++) {
            ids.put(Measure.identity(cube.grouping(), measure), measureIds.get(measure));
        }
        List<@Nullable Integer> known = new ArrayList<>();
        for (int measure = 0; measure < measureCount(next); measure++) {
            Integer id = ids.get(Measure.identity(next.grouping(), measure));
            if (id == null) {
                refuseOtherSeed(next.grouping().aggregates().get(measure));
            }
            known.add(id);
        }
        long[] firstStarts = firstStarts(instant);
        List<Series> series = places().stream()
                .map(place -> new Series(
                        place.series.id(),
                        place.series.key(),
                        place.series.size(),
                        place.series.grid(),
                        Math.max(place.series.firstStart(), firstStarts[place.size])))
                .toList();
        return new CubeLayout(next, nextFields, series, known, lastId);
    }

    List<Place> places() {
        return List.copyOf(byId.values());
    }

    Place place(int combination, int size) {
        return Objects.requireNonNull(places[combination][size]);
    }

    /** Null for a series that the cube no longer has. */
    @Nullable
    Place place(int series) {
        return byId.get(series);
    }

    /** For each size, the start of the earliest bucket that its retention keeps at an instant. */
    long[] firstStarts(long instant) {
        return cube.sizes().stream()
                .mapToLong(size -> {
                    Grid grid = size.grid();
                    return grid == null || size.retention() == TimeKind.NEVER || instant < -TimeKind.MAX_INSTANT
                            ? Long.MIN_VALUE
                            : grid.reportBefore(instant - size.retention() + 1) + 1;
                })
                .toArray();
    }

    /** New coders, for one thread, by the numbers of the measures. */
    Map<Integer, Measure> measures() {
        Map<Integer, Measure> measures = new LinkedHashMap<>();
        for (int index = 0; index < measureIds.size(); index++) {
            int id = measureIds.get(index);
            measures.put(id, new Measure(id, cube.grouping(), index));
        }
        return measures;
    }

    private List<Integer> keysOf(Series series, Cube.Size size, Cube.Combination combination) {
        if (!Objects.equals(series.grid(), size.grid())) {
            throw conflict("its buckets of '" + size.name() + "' are in another time zone");
        }
        Integer[] keys = new Integer[combination.keys().size()];
        for (int key : combination.keys()) {
            int index = series.indexOf(keyField(key).name());
            Field stored = series.key().get(index);
            if (!stored.type().equals(keyField(key).type())) {
                throw conflict("its key " + stored.name() + " is " + stored.type() + ", not "
                        + keyField(key).type());
            }
            keys[index] = key;
        }
        return List.of(keys);
    }

    /** A setting is no part of the statement, so its change would lose a measure's past unseen. */
    private void refuseOtherSeed(Aggregate next) {
        for (Aggregate stored : cube.grouping().aggregates()) {
            String[] was = stored.parameter().split(",", 2);
            if (stored.function().isSynopsis()
                    && stored.text().equals(next.text())
                    && was.length == 2
                    && next.parameter().endsWith("," + was[1])
                    && !next.parameter().equals(stored.parameter())) {
                throw conflict("its " + stored.text() + " was made under SET seed = " + was[0]);
            }
        }
    }

    private Field keyField(int key) {
        return fields.get(Cube.FIRST_KEY + key);
    }

    private static int measureCount(Cube cube) {
        return cube.grouping().aggregates().size();
    }

    private static MillraceException conflict(String reason) {
        return new MillraceException(
                MillraceException.Kind.INVALID,
                "the cube cannot keep its history, because " + reason,
                null,
                "leave that as it was, or DROP the view to start afresh");
    }
}
