import { type Card, type Part, plainText, type Span, wordsIn } from './message.js';

/** A shorter line is quicker to read again than to look up. */
const LEAST_WORDS = 8;
const ADVICE = ['Why', 'Likely', 'Do', 'Harm', 'Seen', 'Now'];

/** Where a card repeats a line of advice from an earlier one, it points there. */
export function saidOnce(cards: readonly Card[]): Card[] {
  const firstSaidOf = new Map<string, Span>();
  return cards.map((card) => {
    const subject = card.heading.find((span) => typeof span !== 'string');
    const once = (part: Part): Part[] => {
      if (!subject || part.is !== 'text' || !ADVICE.includes(part.label ?? '')) return [part];
      const line = plainText(part.spans);
      if (wordsIn(line) < LEAST_WORDS) return [part];
      const earlier = firstSaidOf.get(line);
      if (!earlier) firstSaidOf.set(line, subject);
      return earlier === subject ? [] : [earlier ? { ...part, spans: ['As for ', earlier, '.'] } : part];
    };
    return { ...card, parts: card.parts.flatMap(once) };
  });
}
