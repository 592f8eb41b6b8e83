//! Tables, held or made as they are read, through the Arrow PyCapsule interface.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use arrow_array::ffi::FFI_ArrowSchema;
use arrow_array::ffi_stream::FFI_ArrowArrayStream;
use arrow_array::{RecordBatch, RecordBatchIterator};
use arrow_schema::{ArrowError, SchemaRef};
use guardbreak::Error;
use guardbreak::output::write_grid;
use pyo3::prelude::*;
use pyo3::types::{PyCapsule, PyList};

use crate::cell::Cell;
use crate::error::Result;
use crate::wait::lost;

/// At least one batch, though it may have no rows.
pub type Batches = Box<dyn Iterator<Item = Result<RecordBatch>> + Send>;

#[pyclass(frozen, module = "guardbreak._native")]
pub struct Table {
    start: Arc<dyn Fn() -> Result<Batches> + Send + Sync>,
    schema: OnceLock<SchemaRef>,
    /// How many rows it has, if that is known without reading them.
    #[pyo3(get)]
    rows: Option<usize>,
}

#[pyclass(frozen, module = "guardbreak._native")]
pub struct Reader(Mutex<Batches>);

/// Rows that are in memory.
#[pyclass(frozen, module = "guardbreak._native")]
pub struct Batch(RecordBatch);

impl Table {
    pub fn held(batch: RecordBatch) -> Self {
        let (schema, rows) = (batch.schema().into(), Some(batch.num_rows()));
        Self { start: Arc::new(move || Ok(Box::new([Ok(batch.clone())].into_iter()))), schema, rows }
    }

    /// `start` is called for each reading.
    pub fn streamed(rows: Option<usize>, start: impl Fn() -> Result<Batches> + Send + Sync + 'static) -> Self {
        Self { start: Arc::new(start), schema: OnceLock::new(), rows }
    }

    fn open(&self, py: Python) -> Result<(SchemaRef, Batches)> {
        let mut batches = (self.start)()?;
        let first = py.detach(|| batches.next()).ok_or_else(lost)??;
        let schema = self.schema.get_or_init(|| first.schema()).clone();
        Ok((schema, Box::new([Ok(first)].into_iter().chain(batches))))
    }

    fn schema(&self, py: Python) -> Result<SchemaRef> {
        self.schema.get().cloned().map_or_else(|| Ok(self.open(py)?.0), Ok)
    }
}

#[pymethods]
impl Table {
    fn stream_capsule<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyCapsule>> {
        let (schema, batches) = self.open(py)?;
        let batches =
            batches.map(|batch| batch.map_err(|failure| ArrowError::ExternalError(failure.into_text().into())));
        let stream = FFI_ArrowArrayStream::new(Box::new(RecordBatchIterator::new(batches, schema)));
        Ok(PyCapsule::new_with_value(py, stream, c"arrow_array_stream")?)
    }

    fn schema_capsule<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyCapsule>> {
        let schema = FFI_ArrowSchema::try_from(&*self.schema(py)?).map_err(|cause| Error::new(cause.to_string()))?;
        Ok(PyCapsule::new_with_value(py, schema, c"arrow_schema")?)
    }

    /// Each column's name and metadata.
    fn fields(&self, py: Python) -> Result<Vec<(String, HashMap<String, String>)>> {
        let entries =
            |field: &arrow_schema::Field| field.metadata().iter().map(|(k, v)| (k.clone(), v.clone())).collect();
        Ok(self.schema(py)?.fields().iter().map(|field| (field.name().clone(), entries(field))).collect())
    }

    /// The place of the column of this name.
    fn find(&self, py: Python, name: &str) -> Result<usize> {
        let schema = self.schema(py)?;
        Ok(schema
            .index_of(name)
            .map_err(|_| Error::unknown("column", name, schema.fields().iter().map(|it| it.name())))?)
    }

    fn read(&self, py: Python) -> Result<Reader> {
        Ok(Reader(Mutex::new(self.open(py)?.1)))
    }
}

#[pymethods]
impl Reader {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&self, py: Python) -> Result<Option<Batch>> {
        py.detach(|| self.0.lock().unwrap_or_else(PoisonError::into_inner).next().map(|it| it.map(Batch)).transpose())
    }
}

#[pymethods]
impl Batch {
    fn __len__(&self) -> usize {
        self.0.num_rows()
    }

    fn slice(&self, first: usize, most: usize) -> Self {
        let first = first.min(self.0.num_rows());
        Self(self.0.slice(first, most.min(self.0.num_rows() - first)))
    }

    fn table(&self) -> Table {
        Table::held(self.0.clone())
    }

    fn column<'py>(&self, py: Python<'py>, place: usize) -> PyResult<Bound<'py, PyList>> {
        PyList::new(py, (0..self.0.num_rows()).map(|row| Cell::at(self.0.column(place), row).ok().flatten()))
    }

    /// As the command line prints it.
    fn text(&self) -> PyResult<String> {
        let mut text = Vec::new();
        write_grid(&self.0, &mut text)?;
        Ok(String::from_utf8_lossy(&text).into_owned())
    }
}
