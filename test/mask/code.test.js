import { expect, it } from 'vitest';
import { withoutLiterals } from '../../lib/mask/code.js';

// `¤{` stands for `${`.
const outline = (code) => withoutLiterals(code.replaceAll('¤', '$')).replaceAll('$', '¤');

it.each([
  ['resource "aws_db_instance" "main" {', 'resource "aws_db_instance" "main" {'],
  ['a = "sunshine" # or moonshine', 'a = "…"'],
  ['a = "x \\" sunshine" // b', 'a = "…"'],
  ['a = "pw-¤{lower("sunshine")}-¤¤{sunshine}"', 'a = "…¤{lower("…")}…"'],
  ['a = b ? "sunshine" : var.c[0]', 'a = b ? "…" : var.c[0]'],
  ['pin = 482913', 'pin = …'],
  ['m = { "team" = true, a83bd0c9d0e6 = 1, "83bd0c9d0e6c" = 2 }', 'm = { "team" = true, … = 1, "…" = 2 }'],
  ['/* one\nsunshine */ a = b', '\n a = b'],
  ['a = <<-EOT\n  sun"shine\n  b = ¤{c} # d\\\n  EOT\ne = f', 'a = <<-EOT\n  …\n  …¤{c} …\n  EOT\ne = f'],
  ['a = <<EOT\r\nsunshine\r\nEOT\r\nb = c\r\n', 'a = <<EOT\r\n…\r\nEOT\r\nb = c\r\n'],
  ['{\n  "password": "sunshine"\n}', '{\n  "password": "…"\n}'],
  ['a = "never closed sunshine', 'a = "…'],
])('%j has the outline %j', (code, expected) => {
  expect(outline(code)).toBe(expected);
});
