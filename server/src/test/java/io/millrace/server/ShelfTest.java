package io.millrace.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(60)
class ShelfTest {
    @TempDir
    Path data;

    @Test
    void theTokenThatWasMadeSurvivesARestartInAPrivateFile() throws IOException {
        String token = tokenOfLink();

        assertThat(token).matches("\\p{XDigit}{48}").isEqualTo(tokenOfLink());
        assertThat(Files.getPosixFilePermissions(data.resolve("server.json")))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }

    @Test
    void dashboardsOfFormat1AreKeptAndChanged() throws Exception {
        Files.writeString(data.resolve("server.json"), """
                {"format": 1, "token": "old", "dashboards": {"a": [{"kind": "rows", "query": "q"}], "b": [{"kind": "plan"}]}}""");
        try (Running server = new Running(Running.settings(List.of(), data), "")) {
            server.post("/ui/dashboards", "{\"name\": \"b\", \"widgets\": [], \"was\": [{\"kind\": \"plan\"}]}");
            assertThat(server.post(
                                    "/ui/dashboards",
                                    "{\"name\": \"a\", \"widgets\": [], \"was\": [{\"kind\": \"plan\"}]}")
                            .refusal())
                    .startsWith("409 the dashboard was changed elsewhere");
            assertThat(server.post("/ui/dashboards", "{\"name\": \"c\", \"widgets\": [" + "1,".repeat(32) + "1]}")
                            .status())
                    .isEqualTo(400);
        }
        try (Running server = new Running(Running.settings(List.of(), data), "")) {
            assertThat(server.get("/ui/dashboards").body())
                    .isEqualTo("{\"a\":[{\"kind\":\"rows\",\"query\":\"q\"}]}\n");
        }
        assertThat(tokenOfLink()).isEqualTo("old");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"format": 2}                                 | written by a newer release
            {"format": 1, "dash                           | is not JSON
            ''                                            | not a file that the server wrote
            {"format": 1, "dashboards": {}, "token": ""}  | not a file that the server wrote
            """)
    void aFileThatCannotBeReadIsRefusedAndLeftAlone(String text, String reason) throws IOException {
        Path file = Files.writeString(data.resolve("server.json"), text);

        assertThatThrownBy(this::tokenOfLink).hasMessageContaining(reason);
        assertThat(file).hasContent(text);
    }

    private String tokenOfLink() {
        try (Running server = new Running(
                new ServerSettings("127.0.0.1", 0, List.of(), null, null, List.of(), List.of(), data), "")) {
            return server.server.link().replace(server.server.address() + "/#token=", "");
        }
    }
}
