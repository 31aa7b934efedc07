import "./Tags.css";

export function Tags({ tags, onChoose }: { tags: string[]; onChoose?: (tag: string) => void }) {
  return (
    <div className="tags">
      {[...new Set(tags)].map((tag) =>
        onChoose ? (
          <button key={tag} type="button" onClick={() => onChoose(tag)}>
            {tag}
          </button>
        ) : (
          <span key={tag}>{tag}</span>
        ),
      )}
    </div>
  );
}
