package duck

/*
#include <stdint.h>
#include <stdlib.h>

// The bindings link these two functions of DuckDB's C API, and wrap them only
// under a build tag, which a plain `go install` would not pass.
void *duckdb_to_arrow_schema(void *options, void *types, char **names, uint64_t count, void *schema);
void *duckdb_data_chunk_to_arrow(void *options, void *chunk, void *array);
*/
import "C"

import (
	"unsafe"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/cdata"
	duckdb "github.com/duckdb/duckdb-go-bindings"
)

func arrowSchema(result *duckdb.Result, options duckdb.ArrowOptions) (*arrow.Schema, error) {
	count := duckdb.ColumnCount(result)
	types, names := make([]duckdb.LogicalType, count), make([]*C.char, count)
	for i := range count {
		types[i], names[i] = duckdb.ColumnLogicalType(result, i), C.CString(duckdb.ColumnName(result, i))
		defer duckdb.DestroyLogicalType(&types[i])
		defer C.free(unsafe.Pointer(names[i]))
	}
	var schema cdata.CArrowSchema
	if err := errorOf(C.duckdb_to_arrow_schema(
		options.Ptr, unsafe.Pointer(unsafe.SliceData(types)), unsafe.SliceData(names), C.uint64_t(count), unsafe.Pointer(&schema))); err != nil {
		return nil, err
	}
	return cdata.ImportCArrowSchema(&schema)
}

func arrowBatch(chunk duckdb.DataChunk, options duckdb.ArrowOptions, schema *arrow.Schema) (arrow.RecordBatch, error) {
	var array cdata.CArrowArray
	if err := errorOf(C.duckdb_data_chunk_to_arrow(options.Ptr, chunk.Ptr, unsafe.Pointer(&array))); err != nil {
		return nil, err
	}
	return cdata.ImportCRecordBatchWithSchema(&array, schema)
}

func errorOf(pointer unsafe.Pointer) error {
	if pointer == nil {
		return nil
	}
	data := duckdb.ErrorData{Ptr: pointer}
	defer duckdb.DestroyErrorData(&data)
	return &Error{duckdb.ErrorDataMessage(data)}
}
