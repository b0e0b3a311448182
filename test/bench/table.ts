/** Prints each figure as a row of the table in docs/performance.md. Only a broken run fails. */
export default class Table {
  onBegin() {
    console.log("| Measure | Result | Target | Medians |\n| --- | --- | --- | --- |");
  }

  onTestEnd(test, { annotations, errors }) {
    for (const { type, description } of annotations) if (type === "row") console.log(description);
    for (const { stack } of errors) console.error(`${test.title}: ${stack}`);
  }

  onStdOut(text) {
    process.stdout.write(text);
  }

  onError({ stack }) {
    console.error(stack);
  }
}
