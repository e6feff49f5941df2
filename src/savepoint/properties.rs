//! The checkpoint properties that end a `_metadata` file from version 4: one object in Java's
//! serialization format. It is walked as plain data, and only as far as Flink uses the format.

use super::cursor::{Cursor, Read};

/// Flink's object is nested four deep.
const DEEPEST: u8 = 16;
const FIRST_HANDLE: i32 = 0x7E_0000;

/// What the properties say about the snapshot.
#[derive(Default)]
pub struct Properties {
    pub snapshot_type: Option<String>,
    pub format_type: Option<String>,
}

#[derive(Clone)]
enum Value {
    /// A string, or the constant of an enum.
    Text(String),
    /// An index into [`Walk::classes`].
    Class(usize),
    Other,
}

struct Walk<'c, 'a> {
    cursor: &'c mut Cursor<'a>,
    /// What back-references can name.
    handles: Vec<Value>,
    /// For each class, the type code and the name of each field.
    classes: Vec<Vec<(u8, String)>>,
    found: Properties,
}

pub fn read(cursor: &mut Cursor) -> Read<Properties> {
    const HEADER: &str = "the checkpoint properties";
    match cursor.array(HEADER)? {
        [0xAC, 0xED, 0, 5] => {}
        other => return Err(cursor.unexpected(4, i32::from_be_bytes(other), HEADER)),
    }
    let mut walk = Walk { cursor, handles: Vec::new(), classes: Vec::new(), found: Properties::default() };
    walk.value(0)?;
    Ok(walk.found)
}

impl Walk<'_, '_> {
    fn value(&mut self, depth: u8) -> Read<Value> {
        const TAG: &str = "a value in the checkpoint properties";
        const REFERENCE: &str = "a reference in the checkpoint properties";
        let tag = self.cursor.u8(TAG)?;
        match tag {
            _ if depth > DEEPEST || self.handles.len() > 1000 => Err(self.cursor.unexpected(1, tag, TAG)),
            0x70 => Ok(Value::Other),
            0x71 => {
                let handle = self.cursor.i32(REFERENCE)?;
                let known = self.handles.get(handle.wrapping_sub(FIRST_HANDLE) as usize);
                known.cloned().ok_or_else(|| self.cursor.unexpected(4, handle, REFERENCE))
            }
            0x72 => self.class(depth + 1),
            0x73 => self.object(depth + 1),
            0x74 => {
                let text = Value::Text(self.cursor.text("a string in the checkpoint properties")?);
                self.handles.push(text.clone());
                Ok(text)
            }
            0x7E => {
                self.value(depth + 1)?;
                let handle = self.handles.len();
                self.handles.push(Value::Other);
                self.handles[handle] = self.value(depth + 1)?;
                Ok(self.handles[handle].clone())
            }
            _ => Err(self.cursor.unexpected(1, tag, TAG)),
        }
    }

    fn class(&mut self, depth: u8) -> Read<Value> {
        const CLASS: &str = "a class in the checkpoint properties";
        let index = self.classes.len();
        self.classes.push(Vec::new());
        self.handles.push(Value::Class(index));
        self.cursor.utf(CLASS)?;
        self.cursor.skip(9, CLASS)?;
        let fields = self.cursor.array(CLASS).map(u16::from_be_bytes)?;
        if fields > 64 {
            return Err(self.cursor.unexpected(2, fields, "a class with a few fields"));
        }
        for _ in 0..fields {
            let code = self.cursor.u8(CLASS)?;
            if !matches!(code, b'Z' | b'L') {
                return Err(self.cursor.unexpected(1, code, "a field that is a boolean or an object"));
            }
            let name = self.cursor.text(CLASS)?;
            self.classes[index].push((code, name));
            if code == b'L' {
                self.value(depth)?;
            }
        }
        self.cursor.u8(CLASS)?;
        // None of the superclasses has fields.
        self.value(depth).map(|_| Value::Class(index))
    }

    fn object(&mut self, depth: u8) -> Read<Value> {
        let fields = match self.value(depth)? {
            Value::Class(class) => self.classes[class].clone(),
            _ => Vec::new(),
        };
        self.handles.push(Value::Other);
        for (code, name) in fields {
            if code == b'Z' {
                self.cursor.u8("a flag in the checkpoint properties")?;
                continue;
            }
            match (name.as_str(), self.value(depth)?) {
                ("name", Value::Text(text)) => self.found.snapshot_type = Some(text),
                ("formatType", Value::Text(text)) => self.found.format_type = Some(text),
                _ => {}
            }
        }
        Ok(Value::Other)
    }
}
