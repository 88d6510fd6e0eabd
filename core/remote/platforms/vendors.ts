import { DIALGEM } from '../../dialects/dialgem';
import { RETELL } from '../../dialects/retell';
import type { Dialect } from '../../model/dialect';

export interface Vendor {
  readonly id: Dialect['id'];
  readonly label: string;
  readonly keyVariable: string;
  readonly urlVariable: string;
  readonly defaultUrl: string;
}

export const VENDORS: Readonly<Record<Vendor['id'], Vendor>> = {
  retell: {
    id: 'retell',
    label: RETELL.label,
    keyVariable: 'RETELL_API_KEY',
    urlVariable: 'RETELL_BASE_URL',
    defaultUrl: 'https://api.retellai.com',
  },
  dialgem: {
    id: 'dialgem',
    label: DIALGEM.label,
    keyVariable: 'DIALGEM_API_KEY',
    urlVariable: 'DIALGEM_BASE_URL',
    defaultUrl: 'https://api.dialgem.com',
  },
};
