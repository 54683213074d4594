import { filled, PLACES } from './places.js';
import { shownFor } from './support.js';

/** Each password, and the parts of it that must not show either. */
export const PASSWORDS = [
  ['Summer2024!', /Summer|2024/],
  ['hunter2', /hunter/],
  ['correct-horse-battery', /correct|horse|battery/],
  ['correct_horse_battery_staple', /correct|horse|battery/],
  ['correct.horse.battery', /correct|horse|battery/],
  ['CorrectHorseBattery', /Correct|Horse|Battery/],
  ['correcthorsebatterystaple', /horse/],
  ['P@ssw0rd', /P@|ssw0rd/],
  ['Tr0ub4dor&3', /Tr0ub|&3/],
  ['welcome123', /welcome/],
  ['Winter-2025', /Winter|2025/],
  ['Server2024', /Server2/],
  ['letmein', /letmein/],
  ['changeme', /changeme/],
  ['trustno1', /trustno/],
  ['Dragon#Fire', /Dragon|Fire/],
  ['Pa$$word', /Pa\$|\$word/],
  ['Welcome@123', /Welcome/],
  ['cats&dogs', /cats|dogs/],
  ['1qaz2wsx', /qaz|wsx/],
  ['abc123', /abc/],
  ['blue-Falcon-42', /Falcon/],
  ['my-super-secret', /my-super/],
  ['k7Qm/Xw2+Lp9Zr4T', /k7Qm|Xw2|Lp9/],
  ['monkey,Banana7', /monkey|Banana/],
  ['Summer(2024)', /Summer|2024/],
  ['big/Moose', /big|Moose/],
  ['walnut ladder canyon', /walnut|ladder|canyon/],
  ['745119613737', /74511/],
  ['sunshine', /sunshine/],
  ['Liverpool', /Liverpool/],
  ['purple-monkey', /purple|monkey/],
  ['84736251', /84736251/],
  ['9f86d081884c7d659a2feaa0c55ad015', /9f86d081/],
];

/** The places that let it out, as an edit or inside a block that is added. */
export function leaks(password, parts, places = PLACES) {
  const isLeaked = (before, after) => parts.test(JSON.stringify(shownFor(before, after)));
  return places.filter(
    (place) =>
      isLeaked(filled(place, password), filled(place, 'Old-0ne!')) ||
      isLeaked({ block: [] }, { block: [filled(place, password)] }),
  );
}
