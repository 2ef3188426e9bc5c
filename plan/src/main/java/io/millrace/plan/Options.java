package io.millrace.plan;

import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The options of a {@code WITH (...)} clause.
 *
 * @param folder where a relative path starts
 * @param position the whole clause
 * @param reach null unless a server's client wrote them
 */
public record Options(
        List<Option> entries,
        String folder,
        Position position,
        @Nullable Reach reach) implements Serializable {
    /** With the reach of the script in which they stand. */
    public Options(List<Option> entries, String folder, Position position) {
        this(entries, folder, position, position.script().context().reach());
    }

    /** One option: its name in lower case, and its value as text, without quotes. */
    public record Option(String name, String value, Position namePosition, Position valuePosition)
            implements Serializable {
        /** Whether it is a secret that comes from a {@code ${name}}, and so is stored only as it was written. */
        public boolean isWithheld() {
            return Secrets.isSecret(name)
                    && namePosition.end() <= valuePosition.start()
                    && valuePosition.text().contains("${");
        }

        /** Leaves out the value, which may be a secret. */
        @Override
        public String toString() {
            return name;
        }
    }

    /** Whether they name a source that has no end. */
    public boolean isLive() {
        return says("follow", "true") || says("connector", "socket") || says("connector", "kafka");
    }

    /** Whether they name a source that gives each row only once. */
    public boolean isFleeting() {
        return says("connector", "socket") || isStandardInput();
    }

    public boolean isStandardInput() {
        return says("path", "-");
    }

    /** The same, but for some names. */
    public Options without(String... names) {
        return new Options(
                entries.stream()
                        .filter(option -> !List.of(names).contains(option.name()))
                        .toList(),
                folder,
                position,
                reach);
    }

    /** The same, with a value for an option that they do not give. */
    public Options orElse(String name, String value) {
        Option added = new Option(name, value, position, position);
        return find(name).isPresent()
                ? this
                : new Options(Stream.concat(entries.stream(), Stream.of(added)).toList(), folder, position, reach);
    }

    /** Refuses a file or a host that is out of their reach. */
    public void checkReach() {
        if (reach != null) {
            reach.check(this);
        }
    }

    private boolean says(String name, String value) {
        return find(name)
                .filter(option -> option.value().equalsIgnoreCase(value))
                .isPresent();
    }

    public Optional<Option> find(String name) {
        return entries.stream().filter(option -> option.name().equals(name)).findFirst();
    }
}
