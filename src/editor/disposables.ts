import type * as vscode from "vscode";

/**
 * A base class that disposes everything passed to `own`, newest first, when it is disposed itself.
 */
export abstract class Owner implements vscode.Disposable {
  private readonly owned: (vscode.Disposable | (() => void))[] = [];

  dispose(): void {
    for (const resource of this.owned.splice(0).reverse()) {
      if (typeof resource === "function") resource();
      else resource.dispose();
    }
  }

  protected own<Resource extends vscode.Disposable | (() => void)>(resource: Resource): Resource {
    this.owned.push(resource);
    return resource;
  }
}
