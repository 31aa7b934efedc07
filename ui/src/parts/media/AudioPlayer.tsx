import { Pause, Play } from "lucide-react";
import { type SyntheticEvent, useRef, useState } from "react";
import { IconButton } from "../../widgets/Button";

const clock = (seconds: number) => `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;

/** WebKitGTK's own controls show a blob of sound as loading for ever, with no time and no slider. */
export function AudioPlayer({ url, name, onError }: { url: string; name: string; onError: () => void }) {
  const audio = useRef<HTMLAudioElement>(null);
  const [{ paused, time, length }, setState] = useState({ paused: true, time: 0, length: 0 });

  function follow({ currentTarget: { paused, currentTime, duration } }: SyntheticEvent<HTMLAudioElement>) {
    setState({ paused, time: currentTime, length: Number.isFinite(duration) ? duration : 0 });
  }

  function seek(to: number) {
    if (audio.current) audio.current.currentTime = to;
    setState({ paused, time: to, length });
  }

  // A refusal to play is also an error event, unless a pause came first.
  const toggle = () => (paused ? audio.current?.play().catch(() => {}) : audio.current?.pause());
  return (
    <div className="audio-player">
      {/* biome-ignore lint/a11y/useMediaCaption: a part comes with no captions */}
      <audio
        ref={audio}
        src={url}
        preload="auto"
        onDurationChange={follow}
        onTimeUpdate={follow}
        onPlay={follow}
        onPause={follow}
        onError={onError}
      />
      <IconButton icon={paused ? Play : Pause} label={`${paused ? "Play" : "Pause"} ${name}`} onClick={toggle} />
      <input
        type="range"
        aria-label={`Position in ${name}`}
        aria-valuetext={clock(time)}
        max={length}
        step={length / 100 || 1}
        value={time}
        onChange={(event) => seek(event.target.valueAsNumber)}
      />
      <span className="mono muted">
        {clock(time)} / {clock(length)}
      </span>
    </div>
  );
}
