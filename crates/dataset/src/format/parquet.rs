//! Rows as Parquet, a group of them at a time. A sample row fixes the columns and their types.

use std::io::{self, Write};
use std::sync::Arc;

use make24_game::{Datum, Json, Reading, RowError, Shape};
use parquet::basic::{Compression, LogicalType, Repetition, Type as Physical};
use parquet::column::writer::ColumnWriter;
use parquet::data_type::ByteArray;
use parquet::errors::Result;
use parquet::file::properties::WriterProperties;
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::types::{Type, TypePtr};

/// A group of rows is written once it holds this many bytes of JSON.
const BYTES_IN_GROUP: usize = 16 << 20;

pub(super) struct Writer<W: Write + Send> {
    file: SerializedFileWriter<W>,
    fields: Vec<(String, Node)>,
    columns: Vec<Column>,
    bytes: usize,
}

/// A field of the rows. Any may be null.
enum Node {
    /// The column at this place.
    Leaf(usize),
    List(Box<Node>),
    Struct(Vec<(String, Node)>),
}

/// The values of a group, with the two levels that say where in a row each value or null lies.
struct Column {
    values: Values,
    definitions: Vec<i16>,
    repetitions: Vec<i16>,
}

enum Values {
    Bools(Vec<bool>),
    Integers(Vec<i64>),
    Floats(Vec<f64>),
    /// The texts end to end, and where each ends.
    Texts(Vec<u8>, Vec<usize>),
}

/// How far down a value lies.
#[derive(Clone, Copy, Default)]
struct Levels {
    definition: i16,
    repetition: i16,
    /// The number of lists around it.
    lists: i16,
}

impl<W: Write + Send> Writer<W> {
    pub fn new(out: W, sample: Json<'_>) -> io::Result<Self> {
        let mut columns = Vec::new();
        let (fields, types) = plan_fields(sample, &mut columns)?;
        let schema = Type::group_type_builder("schema").with_fields(types).build()?;
        let properties = WriterProperties::builder().set_compression(Compression::SNAPPY).build();
        let file = SerializedFileWriter::new(out, schema.into(), properties.into())?;
        Ok(Self { file, fields, columns, bytes: 0 })
    }

    /// Takes whole rows of JSON Lines.
    pub fn write(&mut self, rows: &[u8]) -> io::Result<()> {
        for row in str::from_utf8(rows).map_err(io::Error::other)?.lines() {
            add_fields(&self.fields, Json(row), Levels::default(), &mut self.columns)
                .map_err(io::Error::other)?;
        }
        self.bytes += rows.len();
        if self.bytes >= BYTES_IN_GROUP { self.write_group() } else { Ok(()) }
    }

    pub fn finish(mut self) -> io::Result<W> {
        if self.bytes > 0 {
            self.write_group()?;
        }
        self.file.into_inner().map_err(unwrapped)
    }

    fn write_group(&mut self) -> io::Result<()> {
        self.bytes = 0;
        let mut write = || {
            let mut group = self.file.next_row_group()?;
            for column in &mut self.columns {
                let mut writer = group.next_column()?.expect("the schema has each column");
                column.write(writer.untyped())?;
                writer.close()?;
            }
            group.close().map(drop)
        };
        write().map_err(unwrapped)
    }
}

/// The output's own error, so that a closed pipe is still known for one.
fn unwrapped(error: parquet::errors::ParquetError) -> io::Error {
    match error {
        parquet::errors::ParquetError::External(cause) => {
            cause.downcast().map_or_else(io::Error::other, |it| *it)
        }
        other => io::Error::other(other),
    }
}

type Fields = (Vec<(String, Node)>, Vec<TypePtr>);

fn plan_fields(sample: Json<'_>, columns: &mut Vec<Column>) -> Result<Fields> {
    let mut samples = Vec::new();
    let _ = sample.fields(|name, value| {
        samples.push((name.to_owned(), value));
        Ok(())
    });
    let plan = |(name, value): (String, _)| {
        plan(&name, value, columns).map(|(node, kind)| ((name, node), kind))
    };
    samples.into_iter().map(plan).collect()
}

fn plan(name: &str, sample: Json<'_>, columns: &mut Vec<Column>) -> Result<(Node, TypePtr)> {
    let group = |name, repetition, fields| {
        Type::group_type_builder(name).with_repetition(repetition).with_fields(fields)
    };
    let (values, physical) = match sample.shape() {
        Shape::Map => {
            let (fields, types) = plan_fields(sample, columns)?;
            return Ok((
                Node::Struct(fields),
                Arc::new(group(name, Repetition::OPTIONAL, types).build()?),
            ));
        }
        Shape::List => {
            let mut first = None;
            let _ = sample.items(|item| Ok(_ = first.get_or_insert(item)));
            let (item, kind) = plan("element", first.expect("a sample list has an item"), columns)?;
            let items = Arc::new(group("list", Repetition::REPEATED, vec![kind]).build()?);
            let list = group(name, Repetition::OPTIONAL, vec![items])
                .with_logical_type(Some(LogicalType::List));
            return Ok((Node::List(item.into()), Arc::new(list.build()?)));
        }
        Shape::Bool(_) => (Values::Bools(Vec::new()), Physical::BOOLEAN),
        Shape::Number(_) => (Values::Integers(Vec::new()), Physical::INT64),
        _ if sample.0.starts_with('"') => {
            (Values::Texts(Vec::new(), Vec::new()), Physical::BYTE_ARRAY)
        }
        _ => (Values::Floats(Vec::new()), Physical::DOUBLE),
    };
    columns.push(Column { values, definitions: Vec::new(), repetitions: Vec::new() });
    let leaf = Type::primitive_type_builder(name, physical).with_repetition(Repetition::OPTIONAL);
    let leaf =
        leaf.with_logical_type((physical == Physical::BYTE_ARRAY).then_some(LogicalType::String));
    Ok((Node::Leaf(columns.len() - 1), Arc::new(leaf.build()?)))
}

/// A row has its fields in the order of the sample, but may lack some or have others.
fn add_fields(
    fields: &[(String, Node)],
    object: Json<'_>,
    levels: Levels,
    columns: &mut [Column],
) -> Reading {
    let mut rest = fields;
    object.fields(|name, value| {
        let Some(place) = rest.iter().position(|it| it.0 == name) else { return Ok(()) };
        rest[..place].iter().for_each(|it| it.1.add_null(levels, columns));
        rest[place].1.add(value, levels, columns)?;
        rest = &rest[place + 1..];
        Ok(())
    })?;
    rest.iter().for_each(|it| it.1.add_null(levels, columns));
    Ok(())
}

impl Node {
    fn add(&self, value: Json<'_>, outer: Levels, columns: &mut [Column]) -> Reading {
        let mut levels = Levels { definition: outer.definition + 1, ..outer };
        match (self, value.0) {
            (_, "null") => self.add_null(outer, columns),
            (Self::List(item), "[]") => item.add_null(levels, columns),
            (Self::List(item), _) => {
                (levels.definition, levels.lists) = (levels.definition + 1, levels.lists + 1);
                value.items(|value| {
                    item.add(value, levels, columns)?;
                    levels.repetition = levels.lists;
                    Ok(())
                })?;
            }
            (Self::Struct(fields), _) => add_fields(fields, value, levels, columns)?,
            (&Self::Leaf(place), _) => {
                self.add_null(levels, columns);
                let misfit = || RowError::Source(format!("{} does not fit its column", value.0));
                columns[place].values.add(value).ok_or_else(misfit)?;
            }
        }
        Ok(())
    }

    /// Notes in each column below that the row goes no further down than `levels`.
    fn add_null(&self, levels: Levels, columns: &mut [Column]) {
        match self {
            &Self::Leaf(place) => {
                columns[place].definitions.push(levels.definition);
                columns[place].repetitions.push(levels.repetition);
            }
            Self::List(item) => item.add_null(levels, columns),
            Self::Struct(fields) => fields.iter().for_each(|it| it.1.add_null(levels, columns)),
        }
    }
}

impl Values {
    fn add(&mut self, value: Json<'_>) -> Option<()> {
        match self {
            Self::Bools(values) => values.push(value.0.parse().ok()?),
            Self::Integers(values) => values.push(value.0.parse().ok()?),
            Self::Floats(values) => values.push(value.0.parse().ok()?),
            Self::Texts(bytes, ends) => {
                match value.shape() {
                    Shape::Text(text) => bytes.extend_from_slice(text.as_bytes()),
                    _ => bytes.extend_from_slice(value.0.as_bytes()),
                }
                ends.push(bytes.len());
            }
        }
        Some(())
    }
}

impl Column {
    /// Writes the group's values, and forgets them.
    fn write(&mut self, writer: &mut ColumnWriter<'_>) -> Result<()> {
        use std::mem::take;
        let (definitions, repetitions) = (take(&mut self.definitions), take(&mut self.repetitions));
        let (definitions, repetitions) = (Some(&definitions[..]), Some(&repetitions[..]));
        match (writer, &mut self.values) {
            (ColumnWriter::BoolColumnWriter(it), Values::Bools(values)) => {
                it.write_batch(&take(values), definitions, repetitions)
            }
            (ColumnWriter::Int64ColumnWriter(it), Values::Integers(values)) => {
                it.write_batch(&take(values), definitions, repetitions)
            }
            (ColumnWriter::DoubleColumnWriter(it), Values::Floats(values)) => {
                it.write_batch(&take(values), definitions, repetitions)
            }
            (ColumnWriter::ByteArrayColumnWriter(it), Values::Texts(bytes, ends)) => {
                let (all, mut start) = (ByteArray::from(take(bytes)), 0);
                let text = |end: usize| all.slice(start, end - std::mem::replace(&mut start, end));
                it.write_batch(
                    &take(ends).into_iter().map(text).collect::<Vec<_>>(),
                    definitions,
                    repetitions,
                )
            }
            _ => unreachable!("each column was planned with its type"),
        }
        .map(drop)
    }
}
