/** Reads the user's own settings of an agent, for what a reviewer needs of them: the way to a model. */
import { parse } from "jsonc-parser";
import { getStaticTOMLValue, parseTOML } from "toml-eslint-parser";
import { messageOf, ReviewError } from "../../common/errors";
import { readIfThere } from "../../system/files/readJson";
import type { Fields } from "../agent";
import { fieldsOf } from "../events";

export function settingsIn(file: string): Fields {
  const text = textIn(file);
  try {
    return fieldsOf(
      file.endsWith(".toml")
        ? getStaticTOMLValue(parseTOML(text, { tomlVersion: "1.1" }))
        : parse(text),
    );
  } catch (error) {
    throw new ReviewError("bad_settings", `${file} cannot be read: ${messageOf(error)}`);
  }
}

export function only(settings: Fields, names: RegExp): Fields {
  return Object.fromEntries(Object.entries(settings).filter(([name]) => names.test(name)));
}

/** For files of instructions that an agent reads whatever it is told. */
export function instructionGaps(files: string[]): string[] {
  return files
    .filter((file) => textIn(file).trim())
    .map((file) => `It read the user's instructions in ${file}.`);
}

function textIn(file: string): string {
  return new TextDecoder().decode(readIfThere(file));
}
