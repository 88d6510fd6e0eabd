export { regionOf, type Region } from '../../core/api/region';
