package io.millrace.benchmarks.flink;

import io.millrace.benchmarks.trial.ClusterWork;
import io.millrace.connectors.Connectors;
import io.millrace.executor.batch.Batch;
import io.millrace.executor.io.Source;
import io.millrace.plan.Feed;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.flink.api.common.JobExecutionResult;
import org.apache.flink.api.common.accumulators.LongCounter;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkOutput;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichFlatMapFunction;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.client.program.rest.RestClusterClient;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.data.BoxedWrapperRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.runtime.typeutils.InternalTypeInfo;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.utils.LogicalTypeParser;
import org.apache.flink.util.Collector;

/**
 * Flink SQL's side of the benchmark on a cluster. Each of its two subtasks takes every other piece of our generator's.
 */
public final class SqlOnCluster {
    private static final int PARALLELISM = 2;
    private static final String COLUMNS = "ROW<millis BIGINT, id BIGINT, symbol STRING, price DOUBLE, volume BIGINT>";

    private static final String HOP = """
            SELECT window_end, COUNT(*) + SUM(volume) + CAST(FLOOR(AVG(price) / 1000) + FLOOR(MIN(price)) + FLOOR(MAX(price)) AS BIGINT)
            FROM HOP(TABLE S0, DESCRIPTOR(rowtime), INTERVAL '1' SECOND, INTERVAL '10' SECOND)
            GROUP BY window_start, window_end, symbol
            """;

    private static final String JOIN = """
            SELECT o.id + CAST(FLOOR(o.price) AS BIGINT) + f.volume FROM S0 o JOIN S1 f
              ON o.id = f.id AND f.rowtime BETWEEN o.rowtime - INTERVAL '4.999' SECOND AND o.rowtime + INTERVAL '4.999' SECOND
            """;

    private SqlOnCluster() {}

    public static void awaitSlots(URI cluster, int slots) throws IOException {
        try (RestClusterClient<String> client = new RestClusterClient<>(configuration(cluster), "benchmark")) {
            ExecutionException lastFailure = null;
            for (int tries = 0; tries < 600; tries++) {
                try {
                    if (client.getClusterOverview().get().getNumSlotsTotal() >= slots) {
                        return;
                    }
                } catch (ExecutionException e) {
                    // A JobManager that is starting may drop the connection.
                    lastFailure = e;
                }
                Thread.sleep(100);
            }
            throw new IOException("the TaskManagers have not come", lastFailure);
        } catch (Exception e) {
            throw new IOException("the cluster has not started", e);
        }
    }

    /**
     * Takes the work, the cluster's address, a file of the streams' feeds and their rows. Prints the results, their sum
     * and the seconds.
     */
    public static void main(String[] arguments) throws Exception {
        ClusterWork work = ClusterWork.valueOf(arguments[0]);
        URI cluster = URI.create(arguments[1]);
        Feed[] feeds;
        try (ObjectInputStream in = new ObjectInputStream(Files.newInputStream(Path.of(arguments[2])))) {
            feeds = (Feed[]) in.readObject();
        }
        StreamExecutionEnvironment environment =
                new StreamExecutionEnvironment(configuration(cluster)).setParallelism(PARALLELISM);
        SqlQueries sql = new SqlQueries(environment);
        for (int stream = 0; stream < work.streams; stream++) {
            sql.declare("S" + stream, trades(environment, work, feeds[stream]));
        }
        // CQL reports no window that ends after the input. In SQL, that test would keep Flink from slicing its windows.
        long end = Instant.parse("2024-01-01T00:00:00Z").toEpochMilli() + Long.parseLong(arguments[3]) / 100;
        DataStream<RowData> results =
                work == ClusterWork.HOP ? sql.query(HOP).filter(row -> SqlQueries.report(row) < end) : sql.query(JOIN);
        results.flatMap(new Totals(), Types.VOID);
        JobClient job = environment.executeAsync(work.toString());
        long startNanos = System.nanoTime();
        JobExecutionResult result = job.getJobExecutionResult().get();
        System.out.println(result.<Long>getAccumulatorResult("results"));
        System.out.println(result.<Long>getAccumulatorResult("sum"));
        System.out.println((System.nanoTime() - startNanos) / 1e9);
    }

    private static Configuration configuration(URI cluster) {
        return Configuration.fromMap(Map.of(
                "execution.target",
                "remote",
                "rest.address",
                cluster.getHost(),
                "rest.port",
                String.valueOf(cluster.getPort()),
                "pipeline.object-reuse",
                "true",
                "state.backend.type",
                "hashmap"));
    }

    private static DataStream<RowData> trades(StreamExecutionEnvironment environment, ClusterWork work, Feed feed) {
        RowType type = (RowType) LogicalTypeParser.parse(COLUMNS, SqlOnCluster.class.getClassLoader());
        return environment
                .fromSequence(0, PARALLELISM - 1)
                .flatMap(new Generator(feed, work == ClusterWork.HOP), InternalTypeInfo.of(type))
                .assignTimestampsAndWatermarks(
                        WatermarkStrategy.<RowData>forGenerator(context -> new EveryTenthOfASecond())
                                .withTimestampAssigner((row, earlier) -> row.getLong(0)));
    }

    /** Makes symbols only if its query needs them. */
    private static final class Generator extends RichFlatMapFunction<Long, RowData> {
        private static final long serialVersionUID = 1;

        private final Feed feed;
        private final boolean bySymbol;

        Generator(Feed feed, boolean bySymbol) {
            this.feed = feed;
            this.bySymbol = bySymbol;
        }

        @Override
        public void flatMap(Long share, Collector<RowData> out) {
            BoxedWrapperRowData row = new BoxedWrapperRowData(5);
            try (Source source = Connectors.open(feed, bySymbol ? List.of(0, 1, 2) : List.of(0, 1))) {
                long number = 0;
                for (Source.Piece piece = source.next(); piece != null; piece = source.next()) {
                    if (number++ % PARALLELISM == share) {
                        emit(piece.decode(), row, out);
                    }
                    piece.release();
                }
            }
        }

        private void emit(Batch rows, BoxedWrapperRowData row, Collector<RowData> out) {
            for (int i = 0; i < rows.size; i++) {
                row.setLong(0, rows.columns[0].words[i]);
                long id = rows.columns[1].words[i];
                row.setLong(1, id);
                if (bySymbol) {
                    row.setNonPrimitiveValue(2, StringData.fromBytes(rows.columns[2].getUtf8(i)));
                }
                row.setDouble(3, (double) (id % 997));
                row.setLong(4, id % 1000);
                out.collect(row);
            }
        }
    }

    private static final class EveryTenthOfASecond implements WatermarkGenerator<RowData> {
        private long next;

        @Override
        public void onEvent(RowData row, long time, WatermarkOutput output) {
            if (time >= next) {
                output.emitWatermark(new Watermark(time - 1));
                next = time + 100;
            }
        }

        @Override
        public void onPeriodicEmit(WatermarkOutput output) {}
    }

    private static final class Totals extends RichFlatMapFunction<RowData, Void> {
        private static final long serialVersionUID = 1;

        private final LongCounter results = new LongCounter();
        private final LongCounter sum = new LongCounter();

        @Override
        public void open(OpenContext context) {
            getRuntimeContext().addAccumulator("results", results);
            getRuntimeContext().addAccumulator("sum", sum);
        }

        @Override
        public void flatMap(RowData row, Collector<Void> none) {
            results.add(1L);
            sum.add(row.getLong(row.getArity() - 1));
        }
    }
}
