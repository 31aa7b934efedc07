interface Findable {
  name: string;
  group: string;
  synonyms?: string;
}

/** Those that hold every word of the query. Equally good ones keep their order. */
export function bestFirst<T extends Findable>(candidates: T[], query: string): T[] {
  const phrase = query.trim().toLowerCase();
  const words = phrase.split(/\s+/);
  const holdsAll = (text: string) => words.every((word) => text.toLowerCase().includes(word));
  const rank = ({ name }: T) => {
    if (name.toLowerCase().startsWith(phrase)) return 0;
    if (name.toLowerCase().includes(` ${phrase}`)) return 1;
    return holdsAll(name) ? 2 : 3;
  };
  return candidates
    .filter(({ name, group, synonyms = "" }) => holdsAll(`${name} ${group} ${synonyms}`))
    .sort((own, other) => rank(own) - rank(other));
}
