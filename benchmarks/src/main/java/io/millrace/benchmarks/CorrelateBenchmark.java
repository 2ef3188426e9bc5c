package io.millrace.benchmarks;

import io.millrace.benchmarks.cql.MillraceCorrelate;
import io.millrace.benchmarks.trial.Walks.Found;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The seconds for each report of CORRELATE, over windows of 500 points that slide by 20. */
enum CorrelateBenchmark implements Benchmark {
    /** The exact method and the sketch on random walks, beside numpy, and on one worker. */
    WALKS(50_000),
    /** The linear method beside numpy, in plain Java and on the Vector API. */
    LINEAR(50_000),
    /** The exact method beside the linear one, where outlines tell nothing. */
    NOISE(16_000),
    /** The sketch beside the exact method, in a heap of 8 GB. */
    LARGE(500_000);

    private static final String VECTOR_API = "--add-modules=jdk.incubator.vector";

    private final int series;

    CorrelateBenchmark(int series) {
        this.series = series;
    }

    /** Millrace's own JVM. Its arguments are the workload, the method, min_corr, the workers and a file to write. */
    public static void main(String[] arguments) throws IOException {
        CorrelateBenchmark benchmark = valueOf(arguments[0]);
        String method = arguments[1];
        double minCorr = Double.parseDouble(arguments[2]);
        Laps laps = benchmark.laps(method, minCorr);
        Found found = MillraceCorrelate.run(
                benchmark.series,
                benchmark == NOISE,
                method,
                minCorr,
                Integer.parseInt(arguments[3]),
                laps.toWarmUp,
                laps.timed);
        try (ObjectOutputStream out = new ObjectOutputStream(Files.newOutputStream(Path.of(arguments[4])))) {
            out.writeObject(found);
        }
    }

    @Override
    public void run(Settings settings, Report report) throws IOException, InterruptedException {
        Runs runs = new Runs(settings, report);
        int workers = settings.parallelism();
        switch (this) {
            case WALKS -> {
                Run numpy = runs.numpy(0.9);
                Run exact = runs.millrace("exact", 0.9, workers, numpy, 3);
                runs.scaling(exact, runs.millrace("exact", 0.9, 1, exact, 0));
                exact = runs.millrace("exact", 0.97, workers, runs.numpy(0.97), 15);
                runs.scaling(exact, runs.millrace("exact", 0.97, 1, exact, 0));
                runs.millrace("sketch", 0.97, workers, exact, 0);
            }
            case LINEAR -> {
                Run numpy = runs.numpy(0.97);
                runs.millrace("linear", 0.97, workers, numpy, 0.7);
                runs.millrace("linear", 0.97, workers, numpy, 0.7, VECTOR_API);
            }
            case NOISE -> {
                // So low that no part of a window can be left out.
                Run linear = runs.millrace("linear", 0.2, workers, null, 0);
                runs.millrace("exact", 0.2, workers, linear, 0.9);
                runs.millrace("exact", 0.9, workers, null, 0);
            }
            case LARGE -> runs.millrace("sketch", 0.99, workers, runs.millrace("exact", 0.99, workers, null, 0), 0);
        }
    }

    private record Laps(int toWarmUp, int timed) {}

    private Laps laps(String method, double minCorr) {
        if (this == WALKS && method.equals("exact")) {
            // At a high threshold a report is so short that the JIT compiler takes a core for several of them.
            return minCorr > 0.95 ? new Laps(10, 9) : new Laps(2, 3);
        }
        boolean isSlow = this == LINEAR || (this == LARGE && method.equals("sketch"));
        return isSlow ? new Laps(0, 1) : new Laps(1, 3);
    }

    private record Run(String name, Found found) {
        double seconds() {
            return found.seconds().median();
        }
    }

    /** Runs and reports one contender after another. One that is left out, or fails, gives null. */
    private final class Runs {
        private final Settings settings;
        private final Report report;

        Runs(Settings settings, Report report) {
            this.settings = settings;
            this.report = report;
        }

        @Nullable
        Run numpy(double minCorr) throws IOException, InterruptedException {
            if (!settings.contenders().contains(Contender.NUMPY)) {
                return null;
            }
            Child child = Numpy.run(series, minCorr, settings.parallelism());
            if (child.failed()) {
                report.failure(Contender.NUMPY, child);
                return null;
            }
            Found found = Numpy.read(child);
            report.variant("numpy, r " + minCorr, found.seconds(), 1, "s", pairs(found));
            return new Run("numpy", found);
        }

        /** @param target the least ratio to the peer's speed; 0 for none */
        @Nullable
        Run millrace(String method, double minCorr, int workers, @Nullable Run peer, double target, String... flags)
                throws IOException, InterruptedException {
            if (!settings.contenders().contains(Contender.MILLRACE)) {
                return null;
            }
            String name = method + ", r " + minCorr + (workers == 1 ? ", 1 worker" : "")
                    + (flags.length > 0 ? ", Vector API" : "");
            List<String> all = new ArrayList<>(settings.millraceFlags("correlate-" + name.replaceAll("[, ]+", "-")));
            all.addAll(List.of(flags));
            String heap = CorrelateBenchmark.this == LARGE ? "8g" : "4g";
            all.addAll(List.of("-Xms" + heap, "-Xmx" + heap, "-XX:+AlwaysPreTouch"));
            Path file = Files.createTempFile("millrace-benchmark", ".outcome");
            try {
                Child child = Child.run(new ProcessBuilder(Contender.MILLRACE.command(
                        all, CorrelateBenchmark.class, name(), method, minCorr, workers, file)));
                if (child.failed()) {
                    report.failure(Contender.MILLRACE, child);
                    return null;
                }
                Run run = new Run(method, StreamBenchmark.read(file, Found.class));
                String note = pairs(run.found) + (peer == null ? "" : compare(run, peer, target));
                report.variant(name, run.found.seconds(), 1, "s", note);
                return run;
            } finally {
                Files.delete(file);
            }
        }

        void scaling(@Nullable Run all, @Nullable Run one) {
            if (all != null && one != null && settings.parallelism() == 2) {
                report.note(Report.against(one.seconds() / all.seconds(), "the speed of one worker", 1.6));
            }
        }

        private String compare(Run run, Run peer, double target) {
            if (run.name.equals("sketch")) {
                double recall = (double) run.found.pairs() / peer.found.pairs();
                return String.format(
                        Locale.ROOT, "; recall %.4f, target 0.95: %s", recall, recall >= 0.95 ? "met" : "missed");
            }
            boolean agree = run.found.pairs() == peer.found.pairs() && run.found.checksum() == peer.found.checksum();
            String ratio = Report.against(peer.seconds() / run.seconds(), "the speed of " + peer.name, target);
            return ", " + report.check(agree) + (target == 0 ? "" : "; " + ratio);
        }

        private String pairs(Found found) {
            return String.format(Locale.ROOT, "%,d pairs", found.pairs());
        }
    }
}
