import { CornerDownRight } from "lucide-react";
import type { Skill } from "../backend";
import { Tags } from "../widgets/Tags";
import "./SkillEntry.css";

export function searchableText({ id, name, description, tags, examples }: Skill): string {
  return [id, name, description, ...tags, ...examples].join("\n").toLowerCase();
}

export function SkillEntry({ skill, onExample }: { skill: Skill; onExample: (text: string) => void }) {
  const modes = [
    skill.inputModes.length > 0 && `Accepts ${skill.inputModes.join(", ")}`,
    skill.outputModes.length > 0 && `Produces ${skill.outputModes.join(", ")}`,
  ].filter(Boolean);
  return (
    <article className="skill">
      <div className="skill-heading">
        <h3>{skill.name}</h3>
        {skill.id !== skill.name && <code className="muted">{skill.id}</code>}
        <span className="spacer" />
        <Tags tags={skill.tags} />
      </div>
      {skill.description && <p className="muted">{skill.description}</p>}
      {modes.length > 0 && <p className="skill-modes">{modes.join(" · ")}</p>}
      <div className="skill-examples">
        {[...new Set(skill.examples)].map((example) => (
          <button key={example} type="button" title="Put this in the composer" onClick={() => onExample(example)}>
            <CornerDownRight aria-hidden />
            <span className="clip">{example}</span>
          </button>
        ))}
      </div>
    </article>
  );
}
