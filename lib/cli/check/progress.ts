import { clearScreenDown, moveCursor } from 'node:readline';
import { printable } from '../../report/message.js';
import { remark } from '../output.js';

const REDRAW_MS = 1000;

/** On a terminal, the stacks that are being planned, redrawn in place. Elsewhere, a line for each that ends. */
export class Progress {
  private readonly title: string;
  private readonly total: number;
  private readonly running = new Map<string, { step: string; since: number }>();
  private readonly timer?: NodeJS.Timeout;
  private done = 0;
  private drawn = 0;

  constructor(title: string, total: number) {
    this.title = title;
    this.total = total;
    const isLive = process.stderr.isTTY && process.env.TERM !== 'dumb' && !process.env.CI;
    if (isLive) this.timer = setInterval(() => this.draw(), REDRAW_MS);
    else remark(`${title}…`);
  }

  step(stack: string, step: string): void {
    this.running.set(stack, { step, since: this.running.get(stack)?.since ?? Date.now() });
    this.draw();
  }

  end(stack: string, outcome: string): void {
    this.done++;
    if (!this.timer) remark(`[${this.done}/${this.total}] ${printable(stack)}: ${outcome}`);
    this.running.delete(stack);
    this.draw();
  }

  /** Makes room for a line that is to stay. */
  erase(): void {
    if (this.drawn === 0) return;
    moveCursor(process.stderr, 0, -this.drawn);
    clearScreenDown(process.stderr);
    this.drawn = 0;
  }

  close(): void {
    clearInterval(this.timer);
    this.erase();
  }

  private draw(): void {
    if (!this.timer) return;
    const stacks = [...this.running].map(
      ([name, { step, since }]) => `  ${step} ${`${Math.floor((Date.now() - since) / 1000)}s`.padStart(5)}  ${name}`,
    );
    // A line that wraps or scrolls away could not be erased.
    const lines = [`${this.title}: ${this.done} done`, ...stacks].slice(0, (process.stderr.rows || 24) - 1);
    this.erase();
    process.stderr.write(
      lines.map((line) => `${printable(line).slice(0, (process.stderr.columns || 80) - 1)}\n`).join(''),
    );
    this.drawn = lines.length;
  }
}
