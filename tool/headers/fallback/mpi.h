/* Stands in for the common calls of MPI. Handles are numbers, as the standard
   allows; their values mean nothing. */
#pragma once

#include <stddef.h>

#define MPI_VERSION 3
#define MPI_SUBVERSION 1

typedef int MPI_Comm, MPI_Datatype, MPI_Errhandler, MPI_Group, MPI_Info, MPI_Op,
    MPI_Request, MPI_Win, MPI_Fint;
typedef struct __cuda_tidy_file *MPI_File;
typedef long MPI_Aint, MPI_Count, MPI_Offset;
typedef struct MPI_Status {
  int MPI_SOURCE, MPI_TAG, MPI_ERROR;
} MPI_Status;
typedef void MPI_User_function(void *In, void *InOut, int *Count,
                               MPI_Datatype *);

#define MPI_SUCCESS 0
#define MPI_ANY_SOURCE (-2)
#define MPI_ANY_TAG (-1)
#define MPI_PROC_NULL (-1)
#define MPI_UNDEFINED (-3)
#define MPI_MAX_ERROR_STRING 512
#define MPI_MAX_LIBRARY_VERSION_STRING 8192
#define MPI_MAX_PROCESSOR_NAME 256
#define MPI_BOTTOM ((void *)0)
#define MPI_IN_PLACE ((void *)-1)
#define MPI_STATUS_IGNORE ((MPI_Status *)0)
#define MPI_STATUSES_IGNORE ((MPI_Status *)0)

/* clang-format off */
enum {
  MPI_THREAD_SINGLE, MPI_THREAD_FUNNELED, MPI_THREAD_SERIALIZED,
  MPI_THREAD_MULTIPLE, MPI_COMM_TYPE_SHARED, MPI_ORDER_C, MPI_ORDER_FORTRAN,
  MPI_ERR_OTHER, MPI_LOCK_EXCLUSIVE, MPI_LOCK_SHARED,
  MPI_MODE_CREATE = 1, MPI_MODE_RDONLY = 2, MPI_MODE_WRONLY = 4,
  MPI_MODE_RDWR = 8
};
/* clang-format on */

#define MPI_COMM_NULL ((MPI_Comm)1)
#define MPI_COMM_SELF ((MPI_Comm)2)
#define MPI_COMM_WORLD ((MPI_Comm)3)
#define MPI_ERRORS_ARE_FATAL ((MPI_Errhandler)4)
#define MPI_ERRORS_RETURN ((MPI_Errhandler)5)
#define MPI_INFO_NULL ((MPI_Info)6)
#define MPI_REQUEST_NULL ((MPI_Request)7)
#define MPI_BAND ((MPI_Op)8)
#define MPI_BOR ((MPI_Op)9)
#define MPI_BXOR ((MPI_Op)10)
#define MPI_LAND ((MPI_Op)11)
#define MPI_LOR ((MPI_Op)12)
#define MPI_MAX ((MPI_Op)13)
#define MPI_MAXLOC ((MPI_Op)14)
#define MPI_MIN ((MPI_Op)15)
#define MPI_MINLOC ((MPI_Op)16)
#define MPI_PROD ((MPI_Op)17)
#define MPI_REPLACE ((MPI_Op)18)
#define MPI_SUM ((MPI_Op)19)
#define MPI_DATATYPE_NULL ((MPI_Datatype)20)
#define MPI_BYTE ((MPI_Datatype)21)
#define MPI_PACKED ((MPI_Datatype)22)
#define MPI_CHAR ((MPI_Datatype)23)
#define MPI_SIGNED_CHAR ((MPI_Datatype)24)
#define MPI_UNSIGNED_CHAR ((MPI_Datatype)25)
#define MPI_SHORT ((MPI_Datatype)26)
#define MPI_UNSIGNED_SHORT ((MPI_Datatype)27)
#define MPI_INT ((MPI_Datatype)28)
#define MPI_UNSIGNED ((MPI_Datatype)29)
#define MPI_LONG ((MPI_Datatype)30)
#define MPI_UNSIGNED_LONG ((MPI_Datatype)31)
#define MPI_LONG_LONG ((MPI_Datatype)32)
#define MPI_LONG_LONG_INT ((MPI_Datatype)33)
#define MPI_UNSIGNED_LONG_LONG ((MPI_Datatype)34)
#define MPI_FLOAT ((MPI_Datatype)35)
#define MPI_DOUBLE ((MPI_Datatype)36)
#define MPI_LONG_DOUBLE ((MPI_Datatype)37)
#define MPI_C_BOOL ((MPI_Datatype)38)
#define MPI_CXX_BOOL ((MPI_Datatype)39)
#define MPI_COMPLEX ((MPI_Datatype)40)
#define MPI_DOUBLE_COMPLEX ((MPI_Datatype)41)
#define MPI_C_FLOAT_COMPLEX ((MPI_Datatype)42)
#define MPI_C_DOUBLE_COMPLEX ((MPI_Datatype)43)
#define MPI_INT8_T ((MPI_Datatype)44)
#define MPI_INT16_T ((MPI_Datatype)45)
#define MPI_INT32_T ((MPI_Datatype)46)
#define MPI_INT64_T ((MPI_Datatype)47)
#define MPI_UINT8_T ((MPI_Datatype)48)
#define MPI_UINT16_T ((MPI_Datatype)49)
#define MPI_UINT32_T ((MPI_Datatype)50)
#define MPI_UINT64_T ((MPI_Datatype)51)
#define MPI_2INT ((MPI_Datatype)52)
#define MPI_FLOAT_INT ((MPI_Datatype)53)
#define MPI_DOUBLE_INT ((MPI_Datatype)54)

#ifdef __cplusplus
extern "C" {
#endif

int MPI_Init(int *, char ***), MPI_Finalize(void);
int MPI_Init_thread(int *, char ***, int Wanted, int *Provided);
int MPI_Initialized(int *), MPI_Finalized(int *), MPI_Query_thread(int *);
__attribute__((noreturn)) int MPI_Abort(MPI_Comm, int Status);
int MPI_Error_string(int Status, char *, int *Length);
int MPI_Get_library_version(char *, int *Length);
int MPI_Get_processor_name(char *, int *Length);
int MPI_Get_version(int *Major, int *Minor);
double MPI_Wtime(void), MPI_Wtick(void);
int MPI_Alloc_mem(MPI_Aint Bytes, MPI_Info, void *Slot), MPI_Free_mem(void *);
int MPI_Info_create(MPI_Info *), MPI_Info_free(MPI_Info *);
int MPI_Info_set(MPI_Info, const char *Key, const char *Value);

/* Communicators */
int MPI_Comm_rank(MPI_Comm, int *), MPI_Comm_size(MPI_Comm, int *);
int MPI_Comm_dup(MPI_Comm, MPI_Comm *), MPI_Comm_free(MPI_Comm *);
int MPI_Comm_create(MPI_Comm, MPI_Group, MPI_Comm *);
int MPI_Comm_group(MPI_Comm, MPI_Group *), MPI_Group_free(MPI_Group *);
int MPI_Comm_set_errhandler(MPI_Comm, MPI_Errhandler);
int MPI_Comm_split(MPI_Comm, int Colour, int Key, MPI_Comm *);
int MPI_Comm_split_type(MPI_Comm, int Type, int Key, MPI_Info, MPI_Comm *);
int MPI_Group_incl(MPI_Group, int Count, const int *Ranks, MPI_Group *);
int MPI_Cart_create(MPI_Comm, int Rank, const int *Shape, const int *Periodic,
                    int Reorder, MPI_Comm *);
int MPI_Cart_coords(MPI_Comm, int Process, int Rank, int *Coordinates);
int MPI_Cart_rank(MPI_Comm, const int *Coordinates, int *);
int MPI_Cart_shift(MPI_Comm, int Axis, int Distance, int *From, int *To);
int MPI_Dims_create(int Processes, int Rank, int *Shape);

/* Types and operations */
int MPI_Get_address(const void *, MPI_Aint *);
int MPI_Op_create(MPI_User_function *, int Commutes, MPI_Op *);
int MPI_Op_free(MPI_Op *), MPI_Type_size(MPI_Datatype, int *);
int MPI_Type_commit(MPI_Datatype *), MPI_Type_free(MPI_Datatype *);
int MPI_Type_contiguous(int Count, MPI_Datatype, MPI_Datatype *);
int MPI_Type_vector(int Count, int Length, int Stride, MPI_Datatype,
                    MPI_Datatype *);
int MPI_Type_create_resized(MPI_Datatype, MPI_Aint Low, MPI_Aint Extent,
                            MPI_Datatype *);
int MPI_Type_create_struct(int Count, const int *Lengths, const MPI_Aint *,
                           const MPI_Datatype *, MPI_Datatype *);
int MPI_Type_create_subarray(int Rank, const int *Shape, const int *Part,
                             const int *Start, int Order, MPI_Datatype,
                             MPI_Datatype *);

/* A buffer, its count and its type; or a count and an offset for each process.
 */
#define __CUDA_TIDY_SENT const void *, int, MPI_Datatype
#define __CUDA_TIDY_RECEIVED void *, int, MPI_Datatype
#define __CUDA_TIDY_PARTS void *, const int *, const int *, MPI_Datatype

/* From one process to another */
int MPI_Send(__CUDA_TIDY_SENT, int To, int Tag, MPI_Comm);
int MPI_Ssend(__CUDA_TIDY_SENT, int To, int Tag, MPI_Comm);
int MPI_Isend(__CUDA_TIDY_SENT, int To, int Tag, MPI_Comm, MPI_Request *);
int MPI_Send_init(__CUDA_TIDY_SENT, int To, int Tag, MPI_Comm, MPI_Request *);
int MPI_Recv(__CUDA_TIDY_RECEIVED, int From, int Tag, MPI_Comm, MPI_Status *);
int MPI_Irecv(__CUDA_TIDY_RECEIVED, int From, int Tag, MPI_Comm, MPI_Request *);
int MPI_Recv_init(__CUDA_TIDY_RECEIVED, int From, int Tag, MPI_Comm,
                  MPI_Request *);
int MPI_Sendrecv(__CUDA_TIDY_SENT, int To, int SentTag, __CUDA_TIDY_RECEIVED,
                 int From, int Tag, MPI_Comm, MPI_Status *);
int MPI_Sendrecv_replace(__CUDA_TIDY_RECEIVED, int To, int SentTag, int From,
                         int Tag, MPI_Comm, MPI_Status *);
int MPI_Probe(int From, int Tag, MPI_Comm, MPI_Status *);
int MPI_Iprobe(int From, int Tag, MPI_Comm, int *Found, MPI_Status *);
int MPI_Get_count(const MPI_Status *, MPI_Datatype, int *);
int MPI_Start(MPI_Request *), MPI_Startall(int Count, MPI_Request *);
int MPI_Cancel(MPI_Request *), MPI_Request_free(MPI_Request *);
int MPI_Test(MPI_Request *, int *Done, MPI_Status *);
int MPI_Testall(int Count, MPI_Request *, int *Done, MPI_Status *);
int MPI_Wait(MPI_Request *, MPI_Status *);
int MPI_Waitall(int Count, MPI_Request *, MPI_Status *);
int MPI_Waitany(int Count, MPI_Request *, int *Index, MPI_Status *);

/* Among all processes */
int MPI_Barrier(MPI_Comm), MPI_Ibarrier(MPI_Comm, MPI_Request *);
#define __CUDA_TIDY_COLLECTIVE(Name, Started, ...)                             \
  int MPI_##Name(__VA_ARGS__, MPI_Comm);                                       \
  int MPI_##Started(__VA_ARGS__, MPI_Comm, MPI_Request *);
__CUDA_TIDY_COLLECTIVE(Bcast, Ibcast, __CUDA_TIDY_RECEIVED, int Root)
__CUDA_TIDY_COLLECTIVE(Gather, Igather, __CUDA_TIDY_SENT, __CUDA_TIDY_RECEIVED,
                       int Root)
__CUDA_TIDY_COLLECTIVE(Gatherv, Igatherv, __CUDA_TIDY_SENT, __CUDA_TIDY_PARTS,
                       int Root)
__CUDA_TIDY_COLLECTIVE(Scatter, Iscatter, __CUDA_TIDY_SENT,
                       __CUDA_TIDY_RECEIVED, int Root)
__CUDA_TIDY_COLLECTIVE(Scatterv, Iscatterv, const __CUDA_TIDY_PARTS,
                       __CUDA_TIDY_RECEIVED, int Root)
__CUDA_TIDY_COLLECTIVE(Allgather, Iallgather, __CUDA_TIDY_SENT,
                       __CUDA_TIDY_RECEIVED)
__CUDA_TIDY_COLLECTIVE(Allgatherv, Iallgatherv, __CUDA_TIDY_SENT,
                       __CUDA_TIDY_PARTS)
__CUDA_TIDY_COLLECTIVE(Alltoall, Ialltoall, __CUDA_TIDY_SENT,
                       __CUDA_TIDY_RECEIVED)
__CUDA_TIDY_COLLECTIVE(Alltoallv, Ialltoallv, const __CUDA_TIDY_PARTS,
                       __CUDA_TIDY_PARTS)
__CUDA_TIDY_COLLECTIVE(Reduce, Ireduce, const void *, __CUDA_TIDY_RECEIVED,
                       MPI_Op, int Root)
__CUDA_TIDY_COLLECTIVE(Allreduce, Iallreduce, const void *,
                       __CUDA_TIDY_RECEIVED, MPI_Op)
__CUDA_TIDY_COLLECTIVE(Scan, Iscan, const void *, __CUDA_TIDY_RECEIVED, MPI_Op)
__CUDA_TIDY_COLLECTIVE(Exscan, Iexscan, const void *, __CUDA_TIDY_RECEIVED,
                       MPI_Op)
__CUDA_TIDY_COLLECTIVE(Reduce_scatter, Ireduce_scatter, const void *, void *,
                       const int *, MPI_Datatype, MPI_Op)
#undef __CUDA_TIDY_COLLECTIVE

/* Windows and files */
int MPI_Win_create(void *, MPI_Aint Bytes, int Unit, MPI_Info, MPI_Comm,
                   MPI_Win *);
int MPI_Win_fence(int Mode, MPI_Win), MPI_Win_free(MPI_Win *);
int MPI_Win_lock(int Kind, int Process, int Mode, MPI_Win);
int MPI_Win_unlock(int Process, MPI_Win);
int MPI_Get(__CUDA_TIDY_RECEIVED, int From, MPI_Aint, int, MPI_Datatype,
            MPI_Win);
int MPI_Put(__CUDA_TIDY_SENT, int To, MPI_Aint, int, MPI_Datatype, MPI_Win);
int MPI_File_open(MPI_Comm, const char *, int Mode, MPI_Info, MPI_File *);
int MPI_File_close(MPI_File *);
int MPI_File_read_at(MPI_File, MPI_Offset, __CUDA_TIDY_RECEIVED, MPI_Status *);
int MPI_File_write_at(MPI_File, MPI_Offset, __CUDA_TIDY_SENT, MPI_Status *);

#undef __CUDA_TIDY_SENT
#undef __CUDA_TIDY_RECEIVED
#undef __CUDA_TIDY_PARTS

#ifdef __cplusplus
}
#endif
