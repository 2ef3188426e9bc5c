package io.millrace.flink;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.millrace.connectors.output.Layout;
import io.millrace.driver.Cluster;
import io.millrace.driver.Listener;
import io.millrace.driver.Mirror;
import io.millrace.driver.RunningQuery;
import io.millrace.driver.ScriptRunner;
import io.millrace.driver.Submission;
import io.millrace.driver.Totals;
import io.millrace.driver.Warning;
import io.millrace.driver.disk.Documents;
import io.millrace.parser.ast.Statement;
import io.millrace.plan.MillraceException;
import io.millrace.plan.Plan;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.apache.flink.util.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** One script as one Flink job, from the client's side. */
final class FlinkRun implements ScriptRunner {
    private static final int CANCEL_SECONDS = 2;

    private final Cluster.Settings settings;
    private final List<Mirror> mirrors = new ArrayList<>();
    private final CompletableFuture<JobClient> job = new CompletableFuture<>();
    private volatile Totals totals = Totals.NONE;
    private volatile @Nullable Future<?> cancellation;

    FlinkRun(Cluster.Settings settings) {
        this.settings = settings;
    }

    @Override
    public void run(List<Statement> statements, Listener listener) {
        try {
            boolean resumes = settings.savepoint() != null;
            Submission submission = Submission.of(statements, resumes, listener);
            run(
                    resumes
                            ? submission.continuing(Savepoints.blueprint(Configurations.of(settings, submission)))
                            : submission,
                    listener);
        } catch (Exception e) {
            throw cancellation == null ? explain(e) : new CancellationException("the job was cancelled");
        } finally {
            job.cancel(false);
            mirrors.forEach(mirror -> mirror.finish(RunningQuery.State.CANCELLED, null));
        }
    }

    @Override
    public Totals totals() {
        return totals;
    }

    @Override
    public synchronized void stop() {
        if (cancellation == null) {
            cancellation = job.thenCompose(JobClient::cancel);
        }
    }

    /** A job that has a client does not outlive it. */
    @Override
    public void close() {
        stop();
        try {
            requireNonNull(cancellation).get(CANCEL_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (ExecutionException | TimeoutException | CancellationException e) {
            // It is over already, or never began.
        }
    }

    private void run(Submission submission, Listener listener) throws Exception {
        for (Submission.Output output : submission.outputs()) {
            if (settings.detached() && output.target() == null) {
                throw new MillraceException(
                        MillraceException.Kind.INVALID,
                        "with --detach there is nowhere for this query to print",
                        output.position(),
                        "give it an INTO");
            }
        }
        StreamExecutionEnvironment flink = new StreamExecutionEnvironment(
                Configurations.of(settings, submission), Thread.currentThread().getContextClassLoader());
        JobSpec spec = new JobSpec(submission.plan(), settings.parallelism(), !settings.detached());
        DataStream<byte[]> notices = Dataflow.build(flink, spec, submission, prepare(submission));
        if (settings.detached()) {
            notices.sinkTo(new DiscardingSink<>()).uid("client");
            submit(flink, submission.plan());
        } else {
            Iterator<byte[]> told = Dataflow.collect(notices);
            job.complete(submit(flink, submission.plan()));
            follow(told, submission, listener);
        }
    }

    /** A savepoint says where the outlets stand. */
    private List<Outlet.Place> prepare(Submission submission) {
        boolean hasCheckpoints = Configurations.hasCheckpoints(settings, submission);
        return IntStream.range(0, submission.outputs().size())
                .mapToObj(query -> settings.savepoint() != null
                        ? Outlet.Place.NONE
                        : Outlet.prepare(
                                submission.plan().queries().get(query),
                                submission.outputs().get(query).target(),
                                hasCheckpoints))
                .toList();
    }

    private JobClient submit(StreamExecutionEnvironment flink, Plan plan) throws Exception {
        String names = plan.queries().stream()
                .map(query -> requireNonNullElse(query.name(), "SELECT"))
                .limit(5)
                .collect(Collectors.joining(", "));
        JobClient client = flink.executeAsync("Millrace: " + names);
        if (settings.address() != null) {
            settings.submitted().accept(client.getJobID().toString());
        }
        return client;
    }

    private void follow(Iterator<byte[]> told, Submission submission, Listener listener)
            throws ExecutionException, InterruptedException {
        for (int index = 0; index < submission.outputs().size(); index++) {
            Plan.Query query = submission.plan().queries().get(index);
            Submission.Output output = submission.outputs().get(index);
            mirrors.add(new Mirror(
                    new Mirror.Traits(Layout.of(query), query.ordered(), false, output.isEndless(), false),
                    output.position(),
                    mirror -> {}));
            if (output.target() == null) {
                listener.started(mirrors.get(index).query());
            }
        }
        while (told.hasNext()) {
            hear(Documents.read(told.next(), Notice.class), submission, listener);
        }
        job.get().getJobExecutionResult().get();
    }

    private void hear(Notice notice, Submission submission, Listener listener) {
        if (notice instanceof Notice.Rows rows) {
            mirrors.get(rows.query()).accept(rows.rows().thaw());
        } else if (notice instanceof Notice.Warned warned) {
            listener.warn(new Warning(warned.message(), null, null));
        } else if (notice instanceof Notice.Counted counted) {
            totals = counted.totals();
        } else if (notice instanceof Notice.Over over && over.failure() == null) {
            mirrors.get(over.query()).finish(RunningQuery.State.ENDED, null);
        } else if (notice instanceof Notice.Over over) {
            Mirror mirror = mirrors.get(over.query());
            mirror.fail(requireNonNull(over.failure()).error());
            if (submission.outputs().get(over.query()).target() != null) {
                listener.failed(requireNonNull(mirror.query().failure()));
            }
        }
    }

    /** Our own error, if one lies beneath Flink's, or else Flink's innermost. */
    private MillraceException explain(Exception problem) {
        Optional<MillraceException> own = ExceptionUtils.findThrowableSerializedAware(
                problem, MillraceException.class, getClass().getClassLoader());
        if (own.isPresent()) {
            return own.get();
        }
        Throwable cause = problem;
        while (cause.getCause() != null) {
            cause = cause.getCause();
        }
        String place = settings.address() == null ? "Flink" : settings.address().getAuthority();
        String reason = requireNonNullElse(cause.getMessage(), cause.toString())
                .lines()
                .findFirst()
                .orElse("");
        return new MillraceException(
                MillraceException.Kind.IO,
                (job.isDone() ? "the job has stopped: " : "cannot submit the job to " + place + ": ") + reason,
                null,
                "--debug shows Flink's whole error",
                problem);
    }
}
