import { Link } from "lucide-react";
import { useState } from "react";
import { backend } from "../../backend";
import { Button } from "../../widgets/Button";
import { reportFailure } from "../../widgets/Notices";
import type { PartProps } from "../content";
import { Frame } from "./Frame";
import { Placard } from "./Placard";

/** A URL part before it is fetched. The fetch is recorded, which gives the part content and so another viewer. */
export function UrlViewer({ recording, part, url }: PartProps & { url: string }) {
  const [fetching, setFetching] = useState(false);

  async function preview() {
    setFetching(true);
    await backend.fetchUrl(recording, url).catch(reportFailure);
    setFetching(false);
  }

  return (
    <Frame recording={recording} part={part} detail="not fetched" complete>
      <Placard icon={Link} title={url}>
        <Button disabled={fetching} onClick={preview}>
          {fetching ? "Fetching…" : "Preview"}
        </Button>
      </Placard>
    </Frame>
  );
}
