#include "server/token_rotation.h"

#include "protocol/token_types.h"

namespace vitrine {

Operation tokenRotation(const DataFolder &folder, Access &access, Sessions &sessions)
{
    return {operations::rotateToken,
            {"Replace a token",
             "The old token stops working at once, and the streams that were opened with it end. Replacing the "
             "person's also signs every browser out.",
             Description::Destroys},
            Operation::Returns::Json,
            schemaOf<RotateTokenRequest>,
            schemaOf<NewToken>,
            [folder, &access, &sessions](const Call &, const Json &arguments, const Done<Reply> &done) {
                const auto request = TRY_ASYNC(done, fromJson<RotateTokenRequest>(arguments, Reading::Arguments));
                const bool isPersons = request.role == TokenHolder::Person;
                const NewToken made{
                    TRY_ASYNC(done, makeToken(isPersons ? folder.personTokenFile() : folder.agentTokenFile()))};
                access.replaceToken(isPersons ? Role::Person : Role::Agent, made.token);
                if (isPersons)
                    sessions.endAll();
                done(Reply{toJson(made)});
            }};
}

} // namespace vitrine
