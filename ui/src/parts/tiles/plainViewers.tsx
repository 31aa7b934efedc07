import { Code, File, Table2 } from "lucide-react";
import { READ_ONLY } from "../../backend";
import { languageOf, type PartProps } from "../content";
import { JsonTree } from "../json/JsonTree";
import { TableView } from "../table/TableView";
import { RawText } from "../text/RawText";
import { Frame } from "./Frame";
import { Placard } from "./Placard";
import { useOtherView } from "./useOtherView";
import type { ViewerProps } from "./viewers";

export function JsonViewer(props: ViewerProps) {
  const { viewer } = props.part;
  const [showsTable, toggle] = useOtherView(props, Table2, "Show as a table");
  const hasTable = viewer.kind === "json" && viewer.hasTable && !READ_ONLY;
  const View = hasTable && showsTable ? TableView : JsonTree;
  return (
    <Frame {...props} toggle={hasTable && toggle}>
      <View recording={props.recording} content={props.content} />
    </Frame>
  );
}

export function TableViewer(props: ViewerProps) {
  const [showsSource, toggle] = useOtherView(props, Code, "Show source");
  const View = showsSource ? RawText : TableView;
  return (
    <Frame {...props} toggle={toggle}>
      <View recording={props.recording} content={props.content} />
    </Frame>
  );
}

export function TextViewer(props: ViewerProps) {
  return (
    <Frame {...props}>
      <RawText recording={props.recording} content={props.content} language={languageOf(props.part)} />
    </Frame>
  );
}

export function FileViewer(props: PartProps) {
  const { mediaType, content } = props.part;
  return (
    <Frame {...props} complete>
      <Placard icon={File} title={mediaType ?? "Unknown type"}>
        {content ? "Save it to look at its bytes" : "The part holds no readable bytes"}
      </Placard>
    </Frame>
  );
}
