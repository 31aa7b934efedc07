//! Builds protobuf descriptors from `messages.txt`, so that building A2A Lens needs no `protoc`.

use std::sync::OnceLock;

use prost_reflect::prost_types::field_descriptor_proto::{Label, Type};
use prost_reflect::prost_types::{
    DescriptorProto, EnumDescriptorProto, EnumValueDescriptorProto, FieldDescriptorProto, FileDescriptorProto,
    MessageOptions,
};
use prost_reflect::{DescriptorPool, MessageDescriptor};

use crate::dialect::{Binding, Shape, Version};
use crate::encode::Writer;
use crate::model::TaskState;

const MESSAGES: &str = include_str!("messages.txt");

/// None if the version has no such message.
pub fn message(version: Version, name: &str) -> Option<MessageDescriptor> {
    static POOLS: [OnceLock<DescriptorPool>; 2] = [const { OnceLock::new() }; 2];
    let (index, version) = if version == Version::V1_0 { (0, version) } else { (1, Version::V0_3) };
    POOLS[index].get_or_init(|| pool(version)).get_message_by_name(name)
}

fn pool(version: Version) -> DescriptorPool {
    let writer = Writer::new(Shape::of(version, Binding::Grpc));
    let lines = MESSAGES.lines().filter_map(|line| line.strip_prefix(version.name()).or(line.strip_prefix('*')));
    // Left as proto2, the file keeps a field that is set to its default, such as an empty text or a length of 0.
    let file = FileDescriptorProto {
        name: Some("a2a".into()),
        dependency: vec!["google/protobuf/struct.proto".into(), "google/protobuf/timestamp.proto".into()],
        message_type: lines.map(message_on).collect(),
        enum_type: vec![
            enumeration("TaskState", TaskState::ALL.map(|state| writer.state(state))),
            enumeration("Role", ["ROLE_UNSPECIFIED", "ROLE_USER", "ROLE_AGENT"].map(String::from)),
        ],
        ..Default::default()
    };
    let mut pool = DescriptorPool::global();
    pool.add_file_descriptor_proto(file).expect("messages.txt is consistent");
    pool
}

fn enumeration(name: &str, values: impl IntoIterator<Item = String>) -> EnumDescriptorProto {
    let value = |(number, name)| EnumValueDescriptorProto { name: Some(name), number: Some(number), options: None };
    EnumDescriptorProto { name: Some(name.into()), value: (0..).zip(values).map(value).collect(), ..Default::default() }
}

fn message_on(line: &str) -> DescriptorProto {
    let mut words = line.split_whitespace();
    let mut message = DescriptorProto { name: words.next().map(String::from), ..Default::default() };
    for (number, word) in (1..).zip(words).filter(|(_, word)| *word != "_") {
        let (name, kind) = word.split_once(':').unwrap_or((word, "string"));
        let inner = kind.trim_matches(['[', ']', '{', '}']);
        let described = if kind.starts_with('{') {
            let entry = format!("{}{}Entry", name[..1].to_ascii_uppercase(), &name[1..]);
            message.nested_type.push(DescriptorProto {
                name: Some(entry.clone()),
                field: vec![field("key", 1, "string", Label::Optional), field("value", 2, inner, Label::Optional)],
                options: Some(MessageOptions { map_entry: Some(true), ..Default::default() }),
                ..Default::default()
            });
            field(name, number, &entry, Label::Repeated)
        } else {
            field(name, number, inner, if kind.starts_with('[') { Label::Repeated } else { Label::Optional })
        };
        message.field.push(described);
    }
    message
}

fn field(name: &str, number: i32, kind: &str, label: Label) -> FieldDescriptorProto {
    let (kind, type_name) = match kind {
        "string" => (Type::String, None),
        "bytes" => (Type::Bytes, None),
        "bool" => (Type::Bool, None),
        "int32" => (Type::Int32, None),
        "TaskState" | "Role" => (Type::Enum, Some(kind.into())),
        "Struct" | "Value" | "Timestamp" => (Type::Message, Some(format!(".google.protobuf.{kind}"))),
        _ => (Type::Message, Some(kind.into())),
    };
    FieldDescriptorProto {
        name: Some(name.into()),
        json_name: Some(name.into()),
        number: Some(number),
        label: Some(label.into()),
        r#type: Some(kind.into()),
        type_name,
        ..Default::default()
    }
}
