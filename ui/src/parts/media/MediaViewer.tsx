import { VideoOff, VolumeX } from "lucide-react";
import { useEffect, useState } from "react";
import { type Problem, READ_ONLY } from "../../backend";
import { asProblem } from "../../backend/problem";
import { ProblemView } from "../../widgets/ProblemView";
import { type ContentProps, fetchContent } from "../content";
import { Frame } from "../tiles/Frame";
import { Placard } from "../tiles/Placard";
import type { ViewerProps } from "../tiles/viewers";
import { AudioPlayer } from "./AudioPlayer";
import "./MediaViewer.css";

const CODEC_ADVICE =
  !READ_ONLY && navigator.platform.startsWith("Linux")
    ? "Install gstreamer1.0-libav, or save it for another player."
    : "Save it for another player.";

/** Audio or video. Nothing plays until it is asked to. */
export function MediaViewer(props: ViewerProps) {
  const { url, problem } = useBlobUrl(props);
  const [failed, setFailed] = useState(false);
  const [lacksPicture, setLacksPicture] = useState(false);
  const isVideo = props.part.viewer.kind === "video";

  if (failed) {
    return (
      <Frame {...props} complete>
        <Placard icon={isVideo ? VideoOff : VolumeX} title={`This ${props.part.viewer.kind} cannot be played`}>
          Its codec is missing, or it is damaged. {CODEC_ADVICE}
        </Placard>
      </Frame>
    );
  }

  return (
    <Frame {...props} complete={!isVideo}>
      {problem && <ProblemView problem={problem} />}
      {url && !isVideo && <AudioPlayer url={url} name={props.part.saveAs} onError={() => setFailed(true)} />}
      {url && isVideo && (
        // biome-ignore lint/a11y/useMediaCaption: a part comes with no captions
        <video
          className="video-player"
          aria-label={props.part.saveAs}
          src={url}
          controls
          preload="auto"
          // With a codec for its sound alone, a video plays and reports no error.
          onTimeUpdate={({ currentTarget: player }) => setLacksPicture(player.videoWidth === 0)}
          onError={() => setFailed(true)}
        />
      )}
      {lacksPicture && <p className="media-note">No picture: it has none, or its codec is missing. {CODEC_ADVICE}</p>}
    </Frame>
  );
}

/** WebKitGTK cannot stream from a custom scheme, so the bytes are handed to it whole. */
function useBlobUrl({ recording, content }: ContentProps) {
  const [loaded, setLoaded] = useState<{ url?: string; problem?: Problem }>({});
  useEffect(() => {
    // Without a type the player goes by the bytes, and not by what the agent called them.
    const making = fetchContent({ recording, content }).then(async (response) =>
      URL.createObjectURL(new Blob([await response.arrayBuffer()])),
    );
    making.then(
      (url) => setLoaded({ url }),
      (thrown) => setLoaded({ problem: asProblem(thrown) }),
    );
    return () => void making.then(URL.revokeObjectURL, () => {});
  }, [recording, content]);
  return loaded;
}
