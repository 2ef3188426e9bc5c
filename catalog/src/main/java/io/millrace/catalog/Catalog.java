package io.millrace.catalog;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The definitions in force, by name. It is not safe for use by several threads at once. */
public final class Catalog {
    private final Map<String, Definition> definitions = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<String, UserFunction> functions = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    private long version;

    /** A number that grows whenever the definitions change. */
    public long version() {
        return version;
    }

    public Optional<Definition> find(String name) {
        return Optional.ofNullable(definitions.get(name));
    }

    /** Every definition, in the order of their names. */
    public List<Definition> all() {
        return List.copyOf(definitions.values());
    }

    /** Adds a definition, in place of any with the same name. */
    public void put(Definition definition) {
        definitions.put(definition.name(), definition);
        version++;
    }

    public void remove(String name) {
        definitions.remove(name);
        version++;
    }

    public Optional<UserFunction> findFunction(String name) {
        return Optional.ofNullable(functions.get(name));
    }

    /** Every user's function and aggregate, in the order of their names. */
    public List<UserFunction> functions() {
        return List.copyOf(functions.values());
    }

    /** Adds a function, in place of any with the same name. */
    public void put(UserFunction function) {
        functions.put(function.name(), function);
    }

    public void remove(UserFunction function) {
        functions.remove(function.name());
    }

    /** The views whose own text names {@code name}. */
    public List<Definition> readersOf(String name) {
        return definitions.values().stream()
                .filter(definition -> definition.reads().stream().anyMatch(name::equalsIgnoreCase))
                .toList();
    }
}
