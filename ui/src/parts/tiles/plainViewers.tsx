import { File } from "lucide-react";
import type { PartProps } from "../content";
import { JsonTree } from "../json/JsonTree";
import { RawText } from "../text/RawText";
import { Frame } from "./Frame";
import { Placard } from "./Placard";
import type { ViewerProps } from "./viewers";

export function JsonViewer(props: ViewerProps) {
  return (
    <Frame {...props}>
      <JsonTree recording={props.recording} content={props.content} />
    </Frame>
  );
}

export function TextViewer(props: ViewerProps) {
  return (
    <Frame {...props}>
      <RawText recording={props.recording} content={props.content} />
    </Frame>
  );
}

export function FileViewer(props: PartProps) {
  const { mediaType, content } = props.part;
  return (
    <Frame {...props} complete>
      <Placard icon={File} title={mediaType ?? "Unknown type"}>
        {content ? "No preview for this type" : "The part holds no readable bytes"}
      </Placard>
    </Frame>
  );
}
