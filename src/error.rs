/// Input that cannot be used. Each message names the thing, the cause and the way out.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A job document that does not follow the format.
    #[error("{0}")]
    Document(String),
    /// Text that is no job in any form that can be imported.
    #[error("{0}")]
    Import(String),
    /// Bytes that are not a `_metadata` file that can be read.
    #[error("the _metadata file {problem} (at offset {offset})")]
    Metadata {
        /// Where in the file the reading stopped.
        offset: u64,
        /// What was expected there.
        problem: String,
    },
    /// An argument that makes no sense, or does not go with the job.
    #[error("{0}")]
    Argument(String),
}

/// The result of anything that reads input.
pub type Result<T> = std::result::Result<T, Error>;
