import * as vscode from 'vscode';
import { addressIn, keyIn, keyProblem, likelyVendor } from '../../core/remote/platforms/accounts';
import { VENDORS, type Vendor } from '../../core/remote/platforms/vendors';
import { answerTo, askToPick, askToType } from '../ask';

export interface Account {
  readonly vendor: Vendor;
  readonly baseUrl: string;
  readonly key: string;
}

const KEY_PREFIX = 'platformKey.v1:';

/** The keys of platforms. A stored key wins over the environment's, and is for one address alone. */
export class Accounts {
  constructor(private readonly secrets: vscode.SecretStorage) {}

  /** Asks only for what the keys and the file's format leave open. */
  async choose(title: string, ofFile?: Vendor): Promise<Account> {
    const all = Object.values(VENDORS);
    const keys = await Promise.all(all.map((vendor) => this.#keyOf(vendor)));
    const withKeys = all.filter((_, index) => keys[index]);
    const vendor = likelyVendor(withKeys, ofFile) ?? (await this.#pickVendor(title));
    const key = await answerTo(this.#keyOf(vendor).then((known) => known ?? this.editKey(vendor)));
    return { vendor, baseUrl: addressIn(process.env, vendor), key };
  }

  async editAnyKey(): Promise<void> {
    await this.editKey(await this.#pickVendor('Set Platform Key'));
  }

  /** Gives the new key, if one was entered. */
  async editKey(vendor: Vendor): Promise<string | undefined> {
    const name = secretName(vendor);
    const isStored = (await this.secrets.get(name)) !== undefined;
    const address = addressIn(process.env, vendor);
    const advice = isStored
      ? 'Leave it empty to forget the stored key.'
      : "It is kept in the editor's secret storage.";
    const typed = await askToType({
      title: `${vendor.label} API Key`,
      prompt: `It is sent to ${address} alone, and only to read. ${advice}`,
      password: true,
      validateInput: (text) => keyProblem(text.trim()),
    });
    const key = typed?.trim();
    if (key) {
      await this.secrets.store(name, key);
      return key;
    }
    if (key === '' && isStored) {
      await this.secrets.delete(name);
      void vscode.window.showInformationMessage(`The stored key for ${vendor.label} is forgotten.`);
    }
    return undefined;
  }

  async #keyOf(vendor: Vendor): Promise<string | undefined> {
    return (await this.secrets.get(secretName(vendor))) ?? keyIn(process.env, vendor);
  }

  async #pickVendor(title: string): Promise<Vendor> {
    const items = Object.values(VENDORS).map(async (vendor) => ({
      label: vendor.label,
      description: await this.#describeKey(vendor),
      vendor,
    }));
    const options = { title, placeHolder: 'Which platform?' };
    return (await answerTo(askToPick(await Promise.all(items), options))).vendor;
  }

  async #describeKey(vendor: Vendor): Promise<string> {
    if ((await this.secrets.get(secretName(vendor))) !== undefined) {
      return 'stored key';
    }
    return keyIn(process.env, vendor) ? `key from ${vendor.keyVariable}` : 'no key';
  }
}

function secretName(vendor: Vendor): string {
  return `${KEY_PREFIX}${vendor.id}:${addressIn(process.env, vendor)}`;
}
