//! One table streamed to one file.

use std::fs::File;
use std::io::{self, BufWriter};

use arrow_ipc::writer::FileWriter;
use arrow_schema::{DataType, SchemaRef};
use parquet::arrow::ArrowWriter;
use parquet::basic::{Compression, Encoding};
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use parquet::schema::types::ColumnPath;

use super::Table;

/// Parquet holds a row group in memory until it is full.
const ROW_GROUP: usize = 1 << 18;

/// How tables are stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum TableFormat {
    /// Parquet, compressed.
    #[default]
    Parquet,
    /// The Arrow IPC file format, which can be mapped into memory.
    Ipc,
}

impl TableFormat {
    /// How its files' names end.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Parquet => "parquet",
            Self::Ipc => "arrow",
        }
    }
}

pub(super) enum TableFile {
    Parquet(Box<ArrowWriter<File>>),
    Ipc(Box<FileWriter<BufWriter<File>>>),
}

impl TableFile {
    pub fn new(file: File, format: TableFormat, schema: SchemaRef) -> io::Result<Self> {
        Ok(match format {
            TableFormat::Parquet => {
                let properties = parquet_properties(&schema);
                Self::Parquet(Box::new(ArrowWriter::try_new(file, schema, Some(properties))?))
            }
            TableFormat::Ipc => {
                Self::Ipc(Box::new(FileWriter::try_new_buffered(file, &schema).map_err(io::Error::other)?))
            }
        })
    }

    pub fn write(&mut self, rows: &Table) -> io::Result<()> {
        match self {
            Self::Parquet(writer) => Ok(writer.write(rows)?),
            Self::Ipc(writer) => writer.write(rows).map_err(io::Error::other),
        }
    }

    /// Writes the footer and waits for the disk.
    pub fn finish(self) -> io::Result<()> {
        let file = match self {
            Self::Parquet(writer) => writer.into_inner()?,
            Self::Ipc(writer) => writer.into_inner().map_err(io::Error::other)?.into_inner()?,
        };
        file.sync_data()
    }
}

/// Whole numbers are bit-packed, which is as small as a dictionary and spares hashing every value.
fn parquet_properties(schema: &SchemaRef) -> WriterProperties {
    let common = WriterProperties::builder()
        .set_compression(Compression::SNAPPY)
        .set_statistics_enabled(EnabledStatistics::Chunk)
        .set_max_row_group_row_count(Some(ROW_GROUP));
    let whole = schema.fields().iter().filter(|field| matches!(field.data_type(), DataType::Int32 | DataType::Int64));
    let properties = whole.fold(common, |properties, field| {
        let column = ColumnPath::from(field.name().as_str());
        properties
            .set_column_dictionary_enabled(column.clone(), false)
            .set_column_compression(column.clone(), Compression::UNCOMPRESSED)
            .set_column_encoding(column, Encoding::DELTA_BINARY_PACKED)
    });
    properties.build()
}
