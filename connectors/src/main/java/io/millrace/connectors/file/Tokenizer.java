package io.millrace.connectors.file;

/** Finds the values in the rows of a chunk. Each piece has its own. */
interface Tokenizer {
    /** Starts on a chunk, which it may overwrite. */
    void start(Chunk chunk);

    /** The next rows, bad ones included; none at the chunk's end. They are valid until the next call. */
    Cells next();

    /** The lines that have been passed. */
    int lines();
}
