package io.millrace.executor.operator.match;

import io.millrace.executor.batch.Column;
import io.millrace.executor.state.Slots;
import io.millrace.plan.Recognition;
import io.millrace.plan.Type;
import java.util.List;

/** The partial matches of all partitions. Each is a slot in these columns and in those of the registers. */
final class Partials {
    private final Slots slots = new Slots();

    /** The next in its partition's list. */
    final Column next = slots.attachNumber();

    final Column state = slots.attachNumber();

    /** The number of the row at which its attempt started. Numbers grow along a partition, with gaps. */
    final Column start = slots.attachNumber();

    /** The number of its last row; less than {@link #start} if it has none. */
    final Column end = slots.attachNumber();

    final Column firstInstant = slots.attachNumber();
    final Column history = slots.attachNumber();
    final Registers registers;
    final Histories histories;

    Partials(Recognition recognition, List<Type> input, boolean nullOnError) {
        this.registers = new Registers(recognition, input, nullOnError, slots);
        this.histories = new Histories(input);
    }

    /** One that has taken no row yet. */
    int begin(long number, long instant) {
        int slot = slots.allocate();
        next.words[slot] = Slots.NONE;
        state.words[slot] = Automaton.START;
        history.words[slot] = Slots.NONE;
        start.words[slot] = number;
        end.words[slot] = number - 1;
        firstInstant.words[slot] = instant;
        registers.begin(slot);
        return slot;
    }

    /** A copy that is about to take a row, which gives it its state, its end and its place in a list. */
    int fork(int source) {
        int slot = slots.allocate();
        start.words[slot] = start.words[source];
        firstInstant.words[slot] = firstInstant.words[source];
        history.words[slot] = histories.retain(history(source));
        registers.fork(slot, source);
        return slot;
    }

    /** Frees one, and returns the next of its list. */
    int free(int slot) {
        int following = next(slot);
        histories.release(history(slot));
        registers.free(slot);
        slots.freeAsItIs(slot);
        return following;
    }

    int next(int slot) {
        return (int) next.words[slot];
    }

    int state(int slot) {
        return (int) state.words[slot];
    }

    int history(int slot) {
        return (int) history.words[slot];
    }

    boolean isEmpty(int slot) {
        return end.words[slot] < start.words[slot];
    }

    long bytes() {
        return slots.bytes() + histories.bytes();
    }
}
