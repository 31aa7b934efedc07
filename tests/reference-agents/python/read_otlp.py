"""Reads OTLP/JSON from stdin with the official protobuf definitions, and prints a JSON list of its spans.

A member that the definitions do not know, or one of the wrong type, is an error.
"""

import base64
import json
import sys

from google.protobuf.json_format import ParseDict
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest
from opentelemetry.proto.trace.v1.trace_pb2 import Span, Status

IDS = {"traceId", "spanId", "parentSpanId"}


def with_base64_ids(members: dict) -> dict:
    """OTLP/JSON writes ids in hex, where ProtoJSON has base64."""
    return {
        name: base64.b64encode(bytes.fromhex(value)).decode() if name in IDS else value
        for name, value in members.items()
    }


def values(attributes) -> dict:
    return {pair.key: getattr(pair.value, pair.value.WhichOneof("value")) for pair in attributes}


parsed = ParseDict(json.load(sys.stdin, object_hook=with_base64_ids), ExportTraceServiceRequest())
request = ExportTraceServiceRequest.FromString(parsed.SerializeToString())
spans = [
    {
        "service": values(resource.resource.attributes)["service.name"],
        "name": span.name,
        "kind": Span.SpanKind.Name(span.kind),
        "trace": span.trace_id.hex(),
        "id": span.span_id.hex(),
        "parent": span.parent_span_id.hex(),
        # In microseconds, which a JavaScript number holds whole.
        "start": span.start_time_unix_nano // 1000,
        "end": span.end_time_unix_nano // 1000,
        "attributes": values(span.attributes),
        "events": [event.name for event in span.events],
        "status": Status.StatusCode.Name(span.status.code),
    }
    for resource in request.resource_spans
    for scope in resource.scope_spans
    for span in scope.spans
]
json.dump(spans, sys.stdout)
