import { join } from "node:path";

/** The folder that holds `dist` and `skills`. Commands are bundled into `dist/cli/commands`. */
export const INSTALLATION = join(__dirname, "..", "..", "..");
