//! One table streamed to one file.

use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};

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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, serde::Serialize, serde::Deserialize)]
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
    Parquet { writer: Box<ArrowWriter<File>>, columns: usize },
    Ipc(Box<FileWriter<BufWriter<File>>>),
}

impl TableFile {
    /// The file must be open for reading too.
    pub fn new(file: File, format: TableFormat, schema: SchemaRef) -> io::Result<Self> {
        Ok(match format {
            TableFormat::Parquet => {
                let (properties, columns) = (parquet_properties(&schema), schema.fields().len());
                Self::Parquet { writer: Box::new(ArrowWriter::try_new(file, schema, Some(properties))?), columns }
            }
            TableFormat::Ipc => {
                Self::Ipc(Box::new(FileWriter::try_new_buffered(file, &schema).map_err(io::Error::other)?))
            }
        })
    }

    pub fn write(&mut self, rows: &Table) -> io::Result<()> {
        match self {
            Self::Parquet { writer, .. } => Ok(writer.write(rows)?),
            Self::Ipc(writer) => writer.write(rows).map_err(io::Error::other),
        }
    }

    /// Writes the footer and waits for the disk.
    pub fn finish(self) -> io::Result<()> {
        match self {
            // Unlike `into_inner`, `finish` keeps the system's error, which tells a full disk from other faults.
            Self::Parquet { mut writer, columns } => {
                writer.finish()?;
                with_classic_orders(writer.inner(), columns)?.sync_data()
            }
            Self::Ipc(writer) => writer.into_inner().map_err(io::Error::other)?.into_inner()?.sync_data(),
        }
    }
}

/// Whole numbers are bit-packed, which is as small as a dictionary and spares hashing every value.
fn parquet_properties(schema: &SchemaRef) -> WriterProperties {
    let common = WriterProperties::builder()
        .set_compression(Compression::SNAPPY)
        .set_statistics_enabled(EnabledStatistics::Chunk)
        .set_max_row_group_row_count(Some(ROW_GROUP));
    let properties = schema.fields().iter().fold(common, |properties, field| {
        let column = ColumnPath::from(field.name().as_str());
        match field.data_type() {
            DataType::Int32 | DataType::Int64 => properties
                .set_column_dictionary_enabled(column.clone(), false)
                .set_column_compression(column.clone(), Compression::UNCOMPRESSED)
                .set_column_encoding(column, Encoding::DELTA_BINARY_PACKED),
            DataType::Float64 => properties.set_column_statistics_enabled(column, EnabledStatistics::None),
            _ => properties,
        }
    });
    properties.build()
}

/// `parquet` marks each float column with a sort order so new that older readers, `arrow2` among them, refuse the whole
/// file, and it has no setting for that. The order only says how to read statistics, which our floats do not have, so
/// this puts the classic order in its place. The list of orders is the last thing in the footer.
fn with_classic_orders(mut file: &File, columns: usize) -> io::Result<&File> {
    const CLASSIC: [u8; 3] = [0x1c, 0, 0];
    const IEEE_754: [u8; 3] = [0x2c, 0, 0];
    /// The footer's closing byte, its length, and `PAR1`.
    const TAIL: usize = 1 + 4 + 4;
    let mut orders = vec![[0; 3]; columns];
    let start = SeekFrom::End(-((orders.as_flattened().len() + TAIL) as i64));
    file.seek(start)?;
    file.read_exact(orders.as_flattened_mut())?;
    if orders.iter().all(|order| [CLASSIC, IEEE_754].contains(order)) {
        file.seek(start)?;
        file.write_all(&CLASSIC.repeat(columns))?;
    }
    Ok(file)
}
